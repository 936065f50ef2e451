package io.credence.abc;

import static io.credence.abc.AutoTest.assertNear;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@link Abc#auto} where a smooth density of the values as they came would go wrong. */
class AwkwardDataTest {
    private static final Abc QUICK = Abc.auto().simulations(200).seed(1);
    private static final Abc AMPLE = Abc.auto().simulations(6_000).seed(1);

    /** One parameter, called x, and values that are drawn independently given it. */
    private static Model model(Distribution prior, ToDoubleBiFunction<Double, Rng> draw, double... observed) {
        var m = Model.builder();
        Real x = m.prior("x", prior);
        return m.simulator(
                        "y",
                        (values, rng, out) -> Arrays.setAll(out, i -> draw.applyAsDouble(values.get(x), rng)),
                        observed)
                .build();
    }

    private static Model heads(double observed) {
        return model(beta(1, 1), (p, rng) -> rng.nextBinomial(20, p), observed);
    }

    @Test
    void aFractionOfACountIsRefused() {
        assertThatThrownBy(() -> QUICK.sample(heads(2.5)))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContainingAll("2.5", "whole number");
    }

    @Test
    void soIsACountBeyondItsBoundButNotOneOnIt() {
        Abc engine = QUICK.simulations(400);
        assertThatThrownBy(() -> engine.sample(heads(21)))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("pile up at 20");
        assertNear(engine.sample(heads(20)).get("x"), 21.0 / 22, Math.sqrt(21.0 / 23) / 22);
    }

    @Test
    @Tag("thorough")
    void aTinyValueIsNoZero() {
        ToDoubleBiFunction<Double, Rng> rain = (p, rng) -> rng.nextDouble() < p ? rng.nextExponential() : 0;
        assertNear(AMPLE.sample(model(beta(1, 1), rain, 0.003)).get("x"), 2.0 / 3, Math.sqrt(1.0 / 18));
        double[] days = {0, 0.01, 0, 0.02, 1.3, 0, 0.004, 2, 0.5, 0};
        assertNear(AMPLE.sample(model(beta(1, 1), rain, days)).get("x"), 7.0 / 12, Math.sqrt(35.0 / 13) / 12);
    }

    @Test
    @Tag("thorough")
    void uniformValuesGiveAParetoPosterior() {
        double[] seen = {1.2, 3.9, 0.4, 2.8, 3.1, 0.9, 2.2, 1.7};
        Exact.byQuadrature(x -> Math.pow(x, -8), 3.9, 10)
                .check(AMPLE.sample(model(uniform(0, 10), (x, rng) -> x * rng.nextDouble(), seen))
                        .get("x"));
    }

    @Test
    @Tag("thorough")
    void uniformNoiseAroundALineGivesAFlatOne() {
        double[] seen = {0.9, -0.1, 1.5, 0.7, 2.3, 1.4};
        var m = Model.builder();
        Real slope = m.prior("slope", uniform(0, 1));
        m.simulator(
                "y",
                (values, rng, out) -> Arrays.setAll(out, i -> values.get(slope) * (i + 1) + rng.nextDouble(-1, 1)),
                seen);
        // The fifth value sets the lower end, and the sixth the upper.
        Exact.byQuadrature(x -> 1, 1.3 / 5, 2.4 / 6)
                .check(AMPLE.sample(m.build()).get("slope"));
    }

    @Test
    @Tag("thorough")
    void aNarrowModeKeepsItsWeight() {
        // Each mode has half of the mass, and the narrow one a 200th of the prior.
        Model model = model(
                uniform(-10, 10),
                (x, rng) -> Math.abs(x - 6) < 0.05
                        ? rng.nextGaussian(0, 0.1 / Math.sqrt(2 * Math.PI))
                        : rng.nextGaussian(x + 5, 1),
                0);
        assertNear(AMPLE.sample(model).get("x"), 0.5, Math.sqrt(5.5 * 5.5 + 0.5));
    }

    @Test
    @Tag("thorough")
    void aShortRawSeriesGivesItsSlope() {
        double[] series = new double[30];
        AutoTest.autoregress(0.7, 1, Rng.of(1), series);
        var m = Model.builder();
        Real slope = m.prior("slope", uniform(-1, 1));
        m.simulator("y", (values, rng, out) -> AutoTest.autoregress(values.get(slope), 1, rng, out), series);
        DoubleUnaryOperator likelihood = x -> Math.exp(IntStream.range(1, series.length)
                .mapToDouble(t -> -Math.pow(series[t] - x * series[t - 1], 2) / 2)
                .sum());
        Exact exact = Exact.byQuadrature(likelihood, -1, 1);
        assertNear(AMPLE.sample(m.build()).get("slope"), exact.mean(), Math.sqrt(exact.variance()));
    }

    @Test
    void aRareEventCountsWhereNoSimulationHadOne() {
        Model model = model(uniform(0, 0.002), (p, rng) -> rng.nextDouble() < p ? 1 : 0, new double[40]);
        Estimator estimator = QUICK.simulations(1_000).train(model);
        Exact exact = Exact.byQuadrature(p -> p * Math.pow(1 - p, 39), 0, 0.002);
        // About 40 events fell on the 40 places, which leaves a third of them with none.
        for (int place = 0; place < 40; place++) {
            double[] seen = new double[40];
            seen[place] = 1;
            assertNear(estimator.posterior("y", seen).get("x"), exact.mean(), Math.sqrt(exact.variance()));
        }
    }

    @Test
    @Tag("thorough")
    void anEstimatorTakesTheOutliersThatItsModelMakes() {
        ToDoubleBiFunction<Double, Rng> heavy =
                (x, rng) -> x + 0.2 * rng.nextGaussian() / Math.sqrt(rng.nextExponential());
        Estimator estimator = AMPLE.simulations(2_000).draws(200).train(model(normal(0, 1), heavy, new double[8]));
        Rng rng = Rng.of(2);
        int held = 0;
        for (int trial = 0; trial < 2_000; trial++) {
            double x = rng.nextGaussian();
            double[] seen = new double[8];
            Arrays.setAll(seen, i -> heavy.applyAsDouble(x, rng));
            Marginal answer = estimator.posterior("y", seen).get("x");
            held += answer.quantile(0.05) < x && x < answer.quantile(0.95) ? 1 : 0;
        }
        assertThat(held / 2_000.0).isGreaterThan(0.87 - 3 * Math.sqrt(0.09 / 2_000));
    }
}
