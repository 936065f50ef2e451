package io.credence.abc;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.flat;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.credence.expr.Real;
import io.credence.model.Distance;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.model.Summaries;
import io.credence.model.Summary;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Progress;
import io.credence.random.Rng;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class AbcTest {
    private static final List<Abc> ENGINES = List.of(Abc.rejection(), Abc.smc(), Abc.mcmc());

    /** mu ~ U(−2, 2), and a simulator of its own. */
    private static Model.Builder simulated(BiFunction<Double, Rng, double[]> simulator, double... observed) {
        var m = Model.builder();
        Real mu = m.prior("mu", uniform(-2, 2));
        return m.simulator("y", (values, rng) -> simulator.apply(values.get(mu), rng), observed, output -> output);
    }

    private static Model noisy(double observed) {
        return simulated((mu, rng) -> new double[] {mu + 0.2 * rng.nextGaussian()}, observed)
                .build();
    }

    @Test
    void theWassersteinDistanceIsTheSameInsideARun() {
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", normal(0, 3)), 1), normal(1, 1).sample(200, 1));
        Abc engine = Abc.rejection().draws(50).simulations(1_000).seed(1).unchecked();
        Model direct = m.distance(Distances.wasserstein()).build();
        assertThat(engine.sample(direct).distances())
                .isEqualTo(engine.table(direct)
                        .distance(Distances.wasserstein()::between)
                        .nearest(50)
                        .distances());
    }

    @Test
    void theSameSeedGivesTheSameDrawsOnAnyNumberOfThreads() {
        Model model = Conjugate.regression(Rng.of(1)).model();
        for (Abc engine : List.of(
                Abc.rejection().threshold(0.3),
                Abc.rejection().simulations(5_000),
                Abc.smc().simulations(5_000),
                Abc.mcmc().threshold(0.5),
                Abc.syntheticLikelihood(10))) {
            Abc seeded = engine.draws(100).seed(7);
            AbcPosterior one = seeded.threads(1).sample(model);
            for (int threads : new int[] {2, 8}) {
                AbcPosterior other = seeded.threads(threads).sample(model);
                assertThat(other.get("beta[1]").draws())
                        .isEqualTo(one.get("beta[1]").draws());
                assertThat(other.simulations()).isEqualTo(one.simulations());
            }
            assertThat(seeded.seed(8).sample(model).get("beta[1]").draws())
                    .isNotEqualTo(one.get("beta[1]").draws());
        }
    }

    @Test
    void everySimulationIsCountedAndTheBudgetIsKept() {
        for (Abc engine : ENGINES) {
            AtomicLong calls = new AtomicLong();
            Model model = simulated(
                            (mu, rng) -> {
                                calls.incrementAndGet();
                                return new double[] {mu + rng.nextGaussian(), mu + rng.nextGaussian()};
                            },
                            0,
                            0)
                    .build();
            AbcPosterior posterior =
                    engine.draws(100).simulations(100_001).seed(1).sample(model);
            assertThat(posterior.simulations()).isEqualTo(calls.get()).isLessThanOrEqualTo(100_001);
            assertThat(StatUtils.max(posterior.distances())).isLessThanOrEqualTo(posterior.threshold());
        }
    }

    @Test
    void theNearestOfABudgetAreThoseOfTheWholeTable() {
        Abc engine = Abc.rejection().simulations(20_000).draws(50).seed(3);
        assertThat(engine.sample(noisy(0)).particles())
                .isDeepEqualTo(engine.table(noisy(0)).nearest(50).particles());
    }

    @Test
    void anUnmetThresholdEndsWithOneThatWorks() {
        Abc engine = Abc.rejection().simulations(20_000).draws(200).seed(1);
        ConvergenceException error = catchThrowableOfType(
                ConvergenceException.class, () -> engine.threshold(1e-3).sample(noisy(0)));
        assertThat(error)
                .hasMessageContainingAll("of 20,000 simulations", "acceptance rate", "nearest distances", "seed was 1");
        double advised = Double.parseDouble(error.getMessage().replaceAll(".*A threshold of (\\S+) would.*", "$1"));
        assertThat(advised).isBetween(0.01, 0.03);
        assertThat(engine.threshold(advised).sample(noisy(0)).get("mu").draws()).hasSize(200);
    }

    @Test
    void aHopelessThresholdDoesNotSpendTheDefaultBudget() {
        ConvergenceException error = catchThrowableOfType(
                ConvergenceException.class,
                () -> Abc.rejection().draws(10_000).threshold(0).seed(1).sample(noisy(0)));
        assertThat(((AbcPosterior) error.posterior()).simulations()).isLessThan(1_000_000);
    }

    @Test
    void aThrowingSimulatorCanBeReplayed() {
        Model model = simulated(
                        (mu, rng) -> {
                            double noise = rng.nextGaussian();
                            if (noise > 3) {
                                throw new ArithmeticException("at " + mu + " with " + noise);
                            }
                            return new double[] {mu + noise};
                        },
                        0)
                .build();
        for (Abc engine : ENGINES) {
            SimulationException error = catchThrowableOfType(
                    SimulationException.class, () -> engine.seed(1).sample(model));
            assertThat(error).hasMessageContainingAll("mu = " + error.parameters()[0], error.seed() + "L");
            assertThat(Rng.of(error.seed()).nextGaussian()).isGreaterThan(3);
            assertThatThrownBy(() -> Abc.replay(model, error.seed(), error.parameters()))
                    .hasMessage(error.getCause().getMessage());
            assertThatThrownBy(() -> engine.seed(1).threads(8).sample(model)).hasMessage(error.getMessage());
        }
    }

    @Test
    void failedRunsAreCountedAndNeverKept() {
        Model nanOutput = simulated((mu, rng) -> mu < 0 ? null : new double[] {mu + rng.nextGaussian()}, 0)
                .build();
        Model nanDistance = simulated((mu, rng) -> new double[] {mu}, 0)
                .distance((a, b) -> a[0] < 0 ? Double.NaN : a[0])
                .build();
        for (Model model : List.of(nanOutput, nanDistance)) {
            AbcPosterior posterior = Abc.rejection().simulations(10_000).seed(1).sample(model);
            assertThat(posterior.get("mu").quantile(0)).isNotNegative();
            assertThat(posterior.threshold()).isFinite();
            assertThat(posterior.failures()).isCloseTo(5_000, within(250L));
        }
        assertThat(Abc.smc()
                        .draws(200)
                        .simulations(10_000)
                        .seed(1)
                        .sample(nanOutput)
                        .get("mu")
                        .quantile(0))
                .isNotNegative();
    }

    @Test
    void aSimulatorThatAlwaysFailsIsReported() {
        for (Abc engine : ENGINES) {
            assertThatThrownBy(() -> engine.simulations(20_000)
                            .sample(simulated((mu, rng) -> null, 0, 0).build()))
                    .hasMessageContaining("simulations failed");
        }
    }

    @Test
    void unwrittenOutputIsNotInheritedFromTheRunBefore() {
        var m = Model.builder();
        Real mu = m.prior("mu", uniform(-2, 2));
        m.simulator(
                "y",
                (values, rng, out) -> Arrays.fill(out, 0, values.get(mu) < 0 ? 1 : 2, values.get(mu)),
                new double[2]);
        m.summary("y", Summaries.of(data -> data[0]));
        assertThat(Abc.rejection()
                        .simulations(5_000)
                        .unchecked()
                        .seed(1)
                        .sample(m.build())
                        .get("mu")
                        .quantile(0))
                .isNotNegative();
    }

    @Test
    void aSummaryThatSortsDisturbsNothing() {
        BiFunction<Double, Rng, double[]> simulator =
                (mu, rng) -> new double[] {mu + rng.nextGaussian(), rng.nextGaussian()};
        Summary first = Summaries.of(data -> data[0]);
        Summary bySorting = Summaries.of(data -> {
            Arrays.sort(data);
            return data[0];
        });
        Abc engine = Abc.rejection().draws(50).seed(1);
        Model sorting =
                simulated(simulator, 1, -1).summary("y", bySorting, first).build();
        double[][] expected = engine.sample(simulated(simulator, 1, -1)
                        .summary("y", Summaries.of(StatUtils::min), first)
                        .build())
                .particles();
        assertThat(engine.sample(sorting).particles()).isDeepEqualTo(expected);
        assertThat(engine.sample(sorting).particles()).isDeepEqualTo(expected);
    }

    @Test
    void fittedDistancesIgnoreAConstantSummaryAndTheUnits() {
        for (Distance distance : List.of(Distances.scaled(), Distances.mahalanobis(), Distances.learnt())) {
            Model model = simulated(
                            (mu, rng) -> new double[] {
                                1e-9 * (mu + 0.2 * rng.nextGaussian()), 0.1, 1e9 * (mu + 0.2 * rng.nextGaussian())
                            },
                            0,
                            0.1,
                            0)
                    .distance(distance)
                    .build();
            Exact.of(new NormalDistribution(0, 0.2 / Math.sqrt(2)))
                    .check(Abc.rejection()
                            .simulations(300_000)
                            .seed(1)
                            .sample(model)
                            .get("mu"));
        }
    }

    @Test
    void learntSummariesFindTheSignalAmongNoise() {
        Model.Builder m = simulated(
                (mu, rng) -> {
                    double[] out = rng.doubles(12).toArray();
                    out[5] = mu + 0.2 * rng.nextGaussian();
                    return out;
                },
                Arrays.stream(new double[12]).map(zero -> 0.5).toArray());
        Abc engine = Abc.rejection().simulations(50_000).seed(1);
        assertThat(engine.sample(m.build()).get("mu").sd()).isGreaterThan(0.5);
        Exact.of(new NormalDistribution(0.5, 0.2))
                .check(engine.sample(m.distance(Distances.learnt()).build()).get("mu"));
    }

    @Test
    void tiesAreNotBrokenByTheParameter() {
        var m = Model.builder();
        Model coin =
                m.likelihood("y", binomial(20, m.prior("p", beta(1, 1))), 7).build();
        Exact exact = Exact.of(new BetaDistribution(8, 14));
        for (Abc engine : ENGINES) {
            exact.check(engine.threshold(0).seed(1).sample(coin).get("p"));
            exact.check(engine.seed(2).sample(coin).get("p"));
        }
    }

    @Test
    void severalDataSetsAndMissingRowsAllCount() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 1));
        m.likelihood(
                "first", poisson(rate), Observed.withMissing(new int[] {3, 0, 1}, new boolean[] {false, true, false}));
        m.simulator("second", (values, rng, out) -> out[0] = rng.nextPoisson(2 * values.get(rate)), new double[] {5});
        m.summary("first", Summaries.sum());
        Exact.of(new GammaDistribution(11, 0.2))
                .check(Abc.smc().threshold(0).seed(1).sample(m.build()).get("rate"));
    }

    @Test
    void whatCannotBeSimulatedIsRefusedBeforeTheFirstSimulation() {
        Map<String, Consumer<Model.Builder>> faults = Map.of(
                "must be proper", m -> m.prior("loose", flat()),
                "factor tilt", m -> m.factor("tilt", m.prior("x", normal(0, 1))),
                "factor java", m -> m.factor("java", values -> 0.0),
                "censored rows",
                        m -> m.likelihood(
                                "t", exponential(1), Observed.rightCensored(new double[] {1}, new boolean[1])));
        faults.forEach((message, fault) -> {
            Model.Builder m = simulated(
                    (mu, rng) -> {
                        throw new AssertionError("simulated");
                    },
                    0);
            fault.accept(m);
            ENGINES.forEach(engine -> assertThatIllegalArgumentException()
                    .isThrownBy(() -> engine.sample(m.build()))
                    .withMessageContaining(message));
        });
    }

    @Test
    void badSettingsAreRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Abc.rejection().threshold(Double.NaN));
        assertThatIllegalArgumentException().isThrownBy(() -> Abc.rejection().draws(0));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.smc().simulations(10).sample(noisy(0)))
                .withMessageContaining("fewer than");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.rejection().simulations(1L << 40).table(noisy(0)))
                .withMessageContaining("MB");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.rejection().choose(noisy(0), noisy(1)))
                .withMessageContaining("same data");
    }

    @Test
    void anObservationOutOfReachIsAnError() {
        for (Abc engine : List.of(Abc.rejection(), Abc.smc(), Abc.syntheticLikelihood(20))) {
            assertThatThrownBy(
                            () -> engine.draws(200).simulations(20_000).seed(1).sample(noisy(9)))
                    .isInstanceOf(ConvergenceException.class)
                    .hasMessageContainingAll("lies outside", "summaries of y");
        }
        assertThat(Abc.rejection()
                        .simulations(20_000)
                        .unchecked()
                        .seed(1)
                        .sample(noisy(9))
                        .get("mu")
                        .mean())
                .isGreaterThan(1.5);
    }

    @Test
    void chainsThatRunOutOfBudgetSaySo() {
        assertThatThrownBy(() ->
                        Abc.mcmc().threshold(0.05).simulations(20_000).seed(1).sample(noisy(0)))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContainingAll("mu has", "budget of 20,000");
    }

    @Test
    void interruptionEndsARun() {
        Thread caller = Thread.currentThread();
        Model model = simulated(
                        (mu, rng) -> {
                            caller.interrupt();
                            return new double[] {mu};
                        },
                        0)
                .build();
        assertThatThrownBy(() -> Abc.rejection().simulations(Long.MAX_VALUE).sample(model))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void simulationsWithBuiltInSummariesAllocateNothing() {
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", uniform(-2, 2)), 1), normal(0, 1).sample(20, 1))
                .summary(
                        "y",
                        Summaries.mean(),
                        Summaries.sd(),
                        Summaries.quantiles(0.2, 0.8),
                        Summaries.autocovariance(1));
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Abc engine = Abc.rejection().draws(10).threads(1).seed(1);
        engine.sample(m.build());
        long before = threads.getCurrentThreadAllocatedBytes();
        engine.simulations(500_000).sample(m.build());
        assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                .as("under half of one object each")
                .isLessThan(8 * 500_000);
    }

    @Test
    void aChoiceNeedsASimulationForEachModel() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.rejection().draws(1).simulations(1).choose(noisy(0), noisy(0)))
                .withMessageContaining("fewer than the 2 models");
    }

    @Test
    void aChoiceReportsItsProgress() {
        List<Progress> reports = new ArrayList<>();
        Abc.rejection()
                .draws(50)
                .simulations(4_000)
                .seed(1)
                .progress(reports::add)
                .choose(noisy(0), noisy(0));
        assertThat(reports).extracting(Progress::done).isSorted().hasSizeGreaterThan(3);
        assertThat(reports).last().isEqualTo(new Progress("ended", 4_000, 0));
    }
}
