package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SeriesSamplesTest {
    /** The last search at which each bird was seen, counted from 1; 0 if it never was. */
    private static final int[] LAST_SEEN = IntStream.range(0, 200)
            .map(bird -> IntStream.rangeClosed(1, 7)
                    .filter(t -> BirdSurvival.SEEN[7 * bird + t - 1] == 1)
                    .max()
                    .orElse(0))
            .toArray();

    /** The exact means of survival and of the number alive in year 8, by Cormack's likelihood on a grid. */
    private static double[] exactBirds() {
        double sightings = Arrays.stream(BirdSurvival.SEEN).sum();
        double[] sums = new double[3];
        for (double phi = 0.6; phi < 0.99; phi += 0.004) {
            for (double p = 0.3; p < 0.7; p += 0.004) {
                double[] neverAgain = new double[8];
                neverAgain[7] = 1;
                for (int t = 6; t >= 0; t--) {
                    neverAgain[t] = 1 - phi + phi * (1 - p) * neverAgain[t + 1];
                }
                double logWeight = 600 + sightings * Math.log(p / (1 - p));
                double alive = 0;
                for (int last : LAST_SEEN) {
                    logWeight += last * Math.log(phi * (1 - p)) + Math.log(neverAgain[last]);
                    alive += Math.pow(phi * (1 - p), 7 - last) / neverAgain[last];
                }
                sums[0] += Math.exp(logWeight) * phi;
                sums[1] += Math.exp(logWeight) * alive;
                sums[2] += Math.exp(logWeight);
            }
        }
        return new double[] {sums[0] / sums[2], sums[1] / sums[2]};
    }

    private static void assertBirds(Marginal survival, Marginal aliveAtLast) {
        double[] exact = exactBirds();
        assertThat(survival.mean()).isCloseTo(exact[0], within(4.5 * survival.mcse()));
        assertThat(aliveAtLast.mean()).isCloseTo(exact[1], within(4.5 * aliveAtLast.mcse()));
    }

    @Test
    void theBirdsAreCountedExactly() {
        Posterior fit = Mcmc.auto().seed(1).sample(BirdSurvival.model());
        assertBirds(fit.get("survival"), BirdSurvival.aliveByYear(fit).get(6));
    }

    @Test
    @Tag("thorough")
    void soAreBirdsWhoseStatesArePriors() {
        var m = Model.builder();
        Real survival = m.prior("survival", uniform(0, 1));
        Real detection = m.prior("detection", uniform(0, 1));
        Expr alive = real(1);
        for (int search = 0; search < 7; search++) {
            alive = m.prior("alive" + search, bernoulli(survival.times(alive)), 200);
            double[] seen = IntStream.iterate(search, row -> row + 7)
                    .limit(200)
                    .mapToDouble(row -> BirdSurvival.SEEN[row])
                    .toArray();
            m.likelihood("seen" + search, bernoulli(detection.times(alive)), seen);
        }
        Posterior fit = Mcmc.auto().seed(1).sample(m.build());
        assertThat(fit.plan().orElseThrow()).contains("summed out");
        assertBirds(fit.get(survival), fit.get(sum(alive)));
    }

    @Test
    void theophyllineHasThePosteriorOfItsClosedForm() throws IOException {
        Posterior fit =
                Mcmc.auto().seed(1).sample(Theophylline.model(Table.read(Path.of("samples/data/theophylline.csv"))));
        // Each mean and its error, from 10,000 draws of Stan on the closed form of the solution.
        Map.of(
                        "typical[0]",
                        List.of(0.436, 0.0031),
                        "typical[1]",
                        List.of(-2.4437, 0.0008),
                        "typical[2]",
                        List.of(-0.7746, 0.0006),
                        "sd[0]",
                        List.of(0.7098, 0.0023),
                        "sd[1]",
                        List.of(0.1799, 0.0009),
                        "sd[2]",
                        List.of(0.1582, 0.0007),
                        "additive",
                        List.of(0.2833, 0.0009),
                        "proportional",
                        List.of(0.0871, 0.00023))
                .forEach((name, stan) -> assertThat(fit.get(name).mean())
                        .as(name)
                        .isCloseTo(
                                stan.get(0),
                                within(4.5 * Math.hypot(fit.get(name).mcse(), stan.get(1)))));
    }

    @Test
    @Tag("thorough")
    void theChannelsReturnsAreRecoveredAndTheWeakestGetsNoBudget() {
        Posterior fit = Mcmc.auto().seed(1).sample(AdvertisingSpend.model());
        Vec truth = rowSums(AdvertisingSpend.TRUTH.weekly()).div(rowSums(AdvertisingSpend.SPEND));
        assertThat(fit.get(fit.model().vec("return").lt(truth)))
                .allSatisfy(below -> assertThat(below.mean()).isBetween(0.001, 0.999));
        int[] split = AdvertisingSpend.bestSplit(fit);
        assertThat(Arrays.stream(split).sum()).isEqualTo(8);
        assertThat(split[0]).isGreaterThanOrEqualTo(3);
        assertThat(split[4]).isZero();
    }

    @Test
    @Tag("thorough")
    void eachSampleDrawsItsPicture() throws IOException {
        List<Path> pictures = Stream.of("birds", "theophylline", "spend")
                .map(name -> Path.of("target/figures/" + name + ".svg"))
                .toList();
        for (Path picture : pictures) {
            Files.deleteIfExists(picture);
        }
        assertThat(Printed.by(BirdSurvival::main)).contains("Alive in year 8");
        assertThat(Printed.by(AdvertisingSpend::main)).contains("return[tv]", "Eighths of the budget");
        Theophylline.main(new String[0]);
        pictures.forEach(picture -> assertThat(picture).content().contains("<svg"));
    }
}
