package io.credence.abc;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Estimate;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Models on which default runs have gone wrong in silence. Each must be right, or refused where it cannot be. */
class DefaultsTest {
    private static final List<Abc> ENGINES = List.of(Abc.rejection(), Abc.smc(), Abc.mcmc());

    /** Thirty normal-looking values with exactly this mean and sd, in no order. */
    private static double[] data(double mean, double sd) {
        double[] z = IntStream.range(0, 30)
                .mapToDouble(i -> new NormalDistribution().inverseCumulativeProbability((i * 7 % 30 + 0.5) / 30))
                .toArray();
        double unit = Math.sqrt(StatUtils.sumSq(z) / z.length);
        return Arrays.stream(z).map(x -> mean + sd * x / unit).toArray();
    }

    private static Model.Builder spread(boolean simulated) {
        var m = Model.builder();
        Real sd = m.prior("sd", uniform(0, 10));
        return simulated
                ? m.simulator(
                        "y",
                        (values, rng, out) -> Arrays.setAll(out, i -> rng.nextGaussian(3, values.get(sd))),
                        data(3, 2))
                : m.likelihood("y", normal(3, sd), data(3, 2));
    }

    private static final Grid SPREAD = Grid.of(sd -> -30 * Math.log(sd) - 60 / (sd * sd), 0, 10);

    abstract static class Rows {
        abstract LongStream seeds();

        abstract Abc sized(Abc engine);

        /** The draws of each engine, as they come and adjusted. */
        private void check(List<Abc> engines, Model model, String name, Grid exact) {
            seeds().forEach(seed -> engines.forEach(engine -> {
                AbcPosterior posterior = sized(engine).seed(seed).sample(model);
                exact.check(posterior.get(name));
                exact.check(posterior.adjusted().get(name));
            }));
        }

        private void checkTable(long size, Model model, String name, Grid exact) {
            seeds().forEach(seed -> {
                AbcPosterior nearest = Abc.rejection()
                        .simulations(size)
                        .seed(seed)
                        .table(model)
                        .nearest(200);
                exact.check(nearest.get(name));
                exact.check(nearest.adjusted().get(name));
            });
        }

        @Test
        void aSpreadNeedsNoSummary() {
            assertThat(SPREAD.mean(sd -> sd)).isCloseTo(2.09, within(0.005));
            Model model = spread(false).build();
            check(ENGINES, model, "sd", SPREAD);
            check(List.of(Abc.syntheticLikelihood(20), Abc.smc().simulations(50_000)), model, "sd", SPREAD);
            checkTable(20_000, model, "sd", SPREAD);
        }

        @Test
        void aSimulatorMayDeclareItsRowsExchangeable() {
            check(List.of(Abc.smc()), spread(true).exchangeable("y").build(), "sd", SPREAD);
        }

        @Test
        void rawNoiseIsRefusedSoon() {
            for (Model.Builder m : List.of(spread(true), spread(false).summary("y", Summaries.identity()))) {
                seeds().forEach(seed -> ENGINES.forEach(engine -> {
                    ConvergenceException error = catchThrowableOfType(
                            ConvergenceException.class,
                            () -> sized(engine).seed(seed).sample(m.build()));
                    assertThat(error)
                            .hasMessageContainingAll("tolerance still matters", "exchangeable(", "simulations(");
                    assertThat(((AbcPosterior) error.posterior()).simulations()).isLessThan(3_000_000);
                }));
            }
        }

        @Test
        void aChoiceBetweenSpreadsNeedsNoSummary() {
            Model narrow = around(1, data(0, 2));
            Model wide = around(2, data(0, 2));
            seeds().forEach(seed -> {
                ModelChoice choice = sized(Abc.rejection()).seed(seed).choose(narrow, wide);
                assertThat(choice.probability(narrow).value()).as("1.6e-11").isZero();
                Grid.of(mu -> -mu * mu * (1 + 30 / 4.0) / 2, -3, 3)
                        .check(choice.posterior(wide).get("mu"));
            });
        }

        private Model around(double sd, double[] y) {
            var m = Model.builder();
            return m.likelihood("y", normal(m.prior("mu", normal(0, 1)), sd), y).build();
        }

        /** The sum suffices within each model, but says nothing of which it is. */
        @Test
        void aCloseChoiceUsesWhatTellsTheModelsApart() {
            double[] y = {0, 3, 1, 0, 4, 2, 1, 0};
            var first = Model.builder();
            Model even = first.likelihood("y", poisson(first.prior("rate", exponential(1))), y)
                    .build();
            var second = Model.builder();
            Model uneven = second.likelihood("y", geometric(second.prior("p", beta(1, 1))), y)
                    .build();
            double logOdds = Gamma.logGamma(21) - Gamma.logGamma(9) - 12 * Math.log(9) - Math.log(6 * 24 * 2);
            seeds().forEach(seed -> {
                Estimate estimate =
                        sized(Abc.rejection()).seed(seed).choose(even, uneven).probability(even);
                assertThat(estimate.value())
                        .isCloseTo(1 / (1 + Math.exp(-logOdds)), within(4.5 * estimate.standardError()));
            });
        }

        @Test
        void aVagueGammaPriorDoesNotSetTheThreshold() {
            var m = Model.builder();
            Model model = m.likelihood("y", poisson(m.prior("rate", gamma(0.01, 0.01))), new int[] {3, 5, 4, 2, 6})
                    .summary("y", Summaries.sum())
                    .build();
            Grid exact = Grid.of(rate -> 19.01 * Math.log(rate) - 5.01 * rate, 0, 20);
            check(ENGINES, model, "rate", exact);
            check(List.of(Abc.mcmc().simulations(20_000_000), Abc.syntheticLikelihood(50)), model, "rate", exact);
            checkTable(200_000, model, "rate", exact);
        }

        @Test
        void aVeryWidePriorDoesNotWidenThePosterior() {
            var m = Model.builder();
            m.likelihood("y", normal(m.prior("mu", normal(0, 2_000)), 1), 3.0);
            check(ENGINES, m.build(), "mu", Grid.of(mu -> -(mu - 3) * (mu - 3) / 2, -5, 11));
        }

        @Test
        void valuesThatRoundToABoundKeepTheirShare() {
            var coin = Model.builder();
            coin.likelihood("y", binomial(10, coin.prior("p", beta(0.01, 0.01))), 10);
            var counts = Model.builder();
            counts.likelihood("y", poisson(counts.prior("rate", gamma(0.001, 0.001))), new int[3]);
            for (List<Abc> engines :
                    List.of(ENGINES, List.of(Abc.smc().threshold(0), Abc.mcmc().threshold(0)))) {
                check(engines, coin.build(), "p", Grid.logitOfBeta(10.01, 0.01));
                check(engines, counts.build(), "rate", Grid.logOfGamma(0.001, 3.001));
            }
        }

        /** Most of the children round to 0 or 1, and their density there is all that tells of the parent. */
        @Test
        void valuesThatRoundToABoundDoNotBiasTheirParent() {
            var m = Model.builder();
            Real a = m.prior("a", exponential(50));
            m.likelihood("y", binomial(10, m.prior("p", beta(a, a), 3)), new int[] {10, 10, 0});
            DoubleUnaryOperator allAlike = x ->
                    Gamma.logGamma(x + 10) - Gamma.logGamma(x) + Gamma.logGamma(2 * x) - Gamma.logGamma(2 * x + 10);
            check(
                    List.of(Abc.rejection(), Abc.smc()),
                    m.build(),
                    "a",
                    Grid.of(x -> 3 * allAlike.applyAsDouble(x) - 50 * x, 0, 1));
        }

        @Test
        void dataThatThePriorDoesNotExpectCountInFull() {
            var m = Model.builder();
            m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), 5.0);
            check(
                    List.of(Abc.smc(), Abc.syntheticLikelihood(30)),
                    m.build(),
                    "mu",
                    Grid.of(mu -> -(mu - 2.5) * (mu - 2.5), -3, 8));
        }
    }

    @Nested
    class OneSeed extends Rows {
        @Override
        LongStream seeds() {
            return LongStream.of(1);
        }

        @Override
        Abc sized(Abc engine) {
            return engine.draws(300);
        }
    }

    @Nested
    @Tag("thorough")
    class TwentySeeds extends Rows {
        @Override
        LongStream seeds() {
            return LongStream.rangeClosed(1, 20);
        }

        @Override
        Abc sized(Abc engine) {
            return engine;
        }
    }

    @Test
    void aThresholdOrIdentityComparesTheDataAsTheyCame() {
        Model plain = spread(false).build();
        Model identity = spread(false).summary("y", Summaries.identity()).build();
        Abc engine = Abc.rejection().draws(100).unchecked().seed(1);
        assertThat(engine.threshold(3).sample(plain).particles())
                .isDeepEqualTo(engine.threshold(3).sample(identity).particles());
        AbcPosterior nearest = engine.simulations(5_000).sample(identity);
        assertThat(nearest.simulations()).isEqualTo(5_000);
        assertThat(nearest.get("sd").mean())
                .as("the least noisy runs are nearest")
                .isLessThan(1.5);
    }

    @Test
    void uncheckedReturnsBlurredDrawsButNoFalsePrecision() {
        AbcPosterior blurred =
                Abc.smc().draws(100).unchecked().seed(1).sample(spread(true).build());
        assertThat(blurred.get("sd").draws()).hasSize(100);
        assertThat(blurred.get("sd").ess()).isLessThan(20);
    }

    @Test
    void anObservationThatIsImpossibleOnlyInCombinationIsAnError() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 3));
        m.simulator(
                "y",
                (values, rng, out) -> {
                    out[0] = values.get(mu) + rng.nextGaussian();
                    out[1] = rng.nextGaussian();
                    out[2] = out[0] + out[1] + 0.001 * rng.nextGaussian();
                },
                new double[] {1, 0.5, 1.6});
        for (Abc engine : ENGINES) {
            assertThatThrownBy(
                            () -> engine.draws(200).simulations(20_000).seed(1).sample(m.build()))
                    .isInstanceOf(ConvergenceException.class)
                    .hasMessageContaining("each summary is possible, but together");
            assertThatThrownBy(() -> engine.draws(100).seed(1).sample(m.build()))
                    .isInstanceOf(ConvergenceException.class)
                    .hasMessageContaining("lies outside");
        }
        Model possible = m.build().withData("y", new double[] {1, 0.5, 1.501});
        assertThat(Abc.smc()
                        .simulations(20_000)
                        .seed(1)
                        .sample(possible)
                        .get(mu)
                        .mean())
                .isCloseTo(0.9, within(0.2));
    }

    @Test
    void chainsRefuseMassThatTheyCannotReach() {
        var m = Model.builder();
        m.likelihood("y", poisson(m.prior("rate", gamma(0.001, 0.001).truncated(0, 100))), 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.mcmc().seed(1).sample(m.build()))
                .withMessageContaining("so near a bound");
        Grid.logOfGamma(0.001, 1.001).check(Abc.smc().seed(1).sample(m.build()).get("rate"));
    }
}
