package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RegressionSamplesTest {
    /** Another smoother of the same data agrees to a share of its standard error. */
    private static void assertAgrees(Marginal ours, double estimate, double error) {
        assertThat(ours.mean()).isCloseTo(estimate, within(error / 2 + 4.5 * ours.mcse()));
        assertThat(ours.sd()).isBetween(0.7 * error, 1.35 * error);
    }

    /** The reference is R's arima(0, 1, 1)(0, 1, 1) of the logs, with the law as a regressor. */
    @Test
    void theSeatBeltLawHasTheEffectThatAnArimaFinds() throws IOException {
        Posterior fit = Mcmc.auto()
                .seed(1)
                .sample(SeatBelts.CASUALTIES.model(SeatBelts.months().rows(0, SeatBelts.KNOWN)));
        assertAgrees(fit.get("b[law]"), -0.2420, 0.0558);
    }

    /** The reference is mgcv's Markov random field, by REML. */
    @Test
    void outdoorWorkHasTheEffectThatMgcvFinds() throws IOException {
        assertAgrees(LipCancer.fit(LipCancer.districts()).get("b[outdoors]"), 0.03463, 0.01237);
    }

    /** The design is balanced, so a paired comparison of each subject's means loses nothing. */
    @Test
    @Tag("thorough")
    void theCueHasTheEffectThatAPairedTestFinds() {
        Table trials = ReactionTrials.trials();
        double[] times = trials.numbers("milliseconds");
        double[] gains = new double[30];
        IntStream.range(0, times.length).forEach(row -> gains[row / 40] += times[row] * (row % 2 * 2 - 1) / 20);
        assertAgrees(
                ReactionTrials.fit(trials).get("b[cueshown]"),
                StatUtils.mean(gains),
                Math.sqrt(StatUtils.variance(gains) / 30));
    }

    @Test
    @Tag("thorough")
    void eachSampleDrawsItsPicture() throws IOException {
        List<Path> pictures = Stream.of("drivers", "lip-cancer", "trials")
                .map(name -> Path.of("target/figures/" + name + ".svg"))
                .toList();
        for (Path picture : pictures) {
            Files.deleteIfExists(picture);
        }
        SeatBelts.main(new String[0]);
        LipCancer.main(new String[0]);
        ReactionTrials.main(new String[0]);
        pictures.forEach(picture -> assertThat(picture).content().contains("<svg"));
    }
}
