package io.credence.testing;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.abc.Abc;
import io.credence.expr.Functions;
import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.model.Simulator;
import io.credence.montecarlo.MonteCarlo;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    private final Model.Builder builder = Model.builder();
    private final Real mu = builder.prior("mu", normal(0, 1));
    private final Real precision = builder.prior("precision", gamma(4, 4));
    private final Model model = builder.likelihood("y", normal(mu, Functions.pow(precision, -0.5)), new double[12])
            .build();
    private final Calibration calibration = Calibration.of(
                    model, Mcmc.gibbs().chains(2).warmup(20).draws(150).unchecked())
            .seed(1);

    private Simulator normalWithSd(DoubleUnaryOperator sdOfPrecision) {
        return (values, rng, out) -> Arrays.setAll(
                out, i -> rng.nextGaussian(values.get(mu), sdOfPrecision.applyAsDouble(values.get(precision))));
    }

    @Test
    void aSoundModelPasses() {
        Ranks ranks =
                calibration.simulator("y", normalWithSd(p -> 1 / Math.sqrt(p))).check();
        assertThat(ranks.names()).containsExactly("mu", "precision", "the log likelihood of y");
        assertThat(ranks.of("mu")).hasSize(200);
    }

    @Test
    void aSimulatorThatDisagreesWithTheLikelihoodFails() {
        assertThatThrownBy(() ->
                        calibration.simulator("y", normalWithSd(Math::sqrt)).check())
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("For precision")
                .hasMessageContaining("The seed was 1.");
    }

    @Test
    void aSamplerThatIgnoresTheDataFailsOnTheLogLikelihoodAlone() {
        Ranks ranks = Calibration.of(model, MonteCarlo.draws(200))
                .simulations(100)
                .seed(1)
                .run();
        assertThat(ranks.isCalibrated()).isFalse();
        assertThat(ranks.toString()).contains("2 of 3", "For the log likelihood of y");
    }

    @Test
    void discreteParametersAndMissingRowsPassOnAnyNumberOfThreads() {
        Model.Builder m = Model.builder();
        Real on = m.prior("on", bernoulli(0.3));
        m.likelihood("y", normal(on, 1), Observed.withMissing(new double[3], new boolean[] {false, true, false}));
        Calibration check = Calibration.of(
                        m.build(), Mcmc.gibbs().chains(1).warmup(20).draws(300).unchecked())
                .simulations(60)
                .seed(2);
        assertThat(check.threads(2).check().of("on"))
                .isEqualTo(check.threads(1).check().of("on"));
    }

    @Test
    void abcIsCalibratedThroughItsSimulator() {
        Model.Builder m = Model.builder();
        Real p = m.prior("p", beta(1, 1));
        m.simulator("k", (values, rng, out) -> out[0] = (double) rng.nextBinomial(8, values.get(p)), new double[1]);
        Ranks ranks = Calibration.of(m.build(), Abc.rejection().threshold(0.5).draws(200))
                .simulations(60)
                .seed(3)
                .check();
        assertThat(ranks.names()).containsExactly("p");
    }

    @Test
    void whatCannotBeSimulatedIsRefused() {
        Model weighted = model.toBuilder().factor("tilt", mu).build();
        assertThatThrownBy(() -> Calibration.of(weighted, Mcmc.auto())).hasMessageContaining("tilt");
        assertThatThrownBy(() -> calibration.simulations(10)).hasMessageContaining("too few");
        assertThatThrownBy(() -> calibration.simulator("z", normalWithSd(p -> p)))
                .hasMessageContaining("no data named z");
    }

    @Test
    void recoveryFindsTheTruthAndCatchesAnotherSimulator() {
        Model.Builder m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 1));
        Recovery recovery = Recovery.of(
                        m.likelihood("t", exponential(rate), new double[400]).build(), Mcmc.auto())
                .truth(rate, 3)
                .seed(1);
        assertThat(recovery.check().get(rate).mean()).isCloseTo(3, within(4.5 * 3 / 20));
        Simulator byMean = (values, rng, out) -> Arrays.setAll(out, i -> values.get(rate) * rng.nextExponential());
        assertThatThrownBy(() -> recovery.simulator("t", byMean).check())
                .hasMessageContaining("The true value of rate is 3")
                .hasMessageContaining("seed 1");
        assertThatThrownBy(() -> recovery.truth(rate, -1)).hasMessageContaining("rate");
    }

    @Test
    void recoveryRaisesFalseAlarmsNoMoreOftenThanStated() {
        Recovery recovery = Recovery.of(
                        model,
                        Mcmc.gibbs().chains(2).warmup(20).draws(500).threads(1).unchecked())
                .falseAlarmRate(0.05);
        long alarms = IntStream.range(0, 300)
                .filter(seed ->
                        Assertions.catchThrowable(() -> recovery.seed(seed).check()) != null)
                .count();
        assertThat(alarms).isLessThanOrEqualTo((long) binomial(300, 0.05).quantile(0.999));
    }
}
