package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.testing.MarginalAssert;
import io.credence.testing.PosteriorAssertions;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every run promises, whatever its steps. */
class McmcTest {
    static Stream<Mcmc> engines() {
        return Stream.of(Mcmc.gibbs(), Mcmc.metropolis(), Mcmc.auto());
    }

    private static MarginalAssert draws(Marginal marginal) {
        return PosteriorAssertions.assertThat(marginal);
    }

    /** Needs a Gaussian block, a conjugate draw, enumeration and slice steps. */
    private static Model assorted() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 2));
        Vec theta = m.prior("theta", normal(mu, m.prior("tau", gamma(8, 8))), 3);
        Real rate = m.prior("rate", gamma(3, 1));
        Vec outlier = m.prior("outlier", bernoulli(0.2), 3);
        Vec effect = m.prior("effect", studentT(5, 0, 1), 2);
        return m.likelihood("y", normal(theta, outlier.plus(1)), new double[] {0.3, -1, 2})
                .likelihood("counts", poisson(rate), new int[] {2, 5})
                .likelihood("more", poissonLog(effect), new int[] {1, 3})
                .build();
    }

    private static Model normalMean(double... data) {
        var m = Model.builder();
        return m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), data).build();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void theSameSeedGivesTheSameDrawsOnAnyThreads(Mcmc engine) {
        Model model = assorted();
        Posterior alone = engine.seed(3).threads(1).effectiveDraws(200).sample(model);
        for (int threads : new int[] {2, 8}) {
            Posterior together =
                    engine.seed(3).threads(threads).effectiveDraws(200).sample(model);
            alone.names().forEach(name -> assertThat(together.get(name).draws())
                    .isEqualTo(alone.get(name).draws()));
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aSweepAllocatesNothing(Mcmc engine) {
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Model model = assorted();
        long[] allocated = new long[3];
        int[] lengths = {1000, 1000, 21_000};
        for (int run = 0; run < lengths.length; run++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            engine.seed(1)
                    .threads(1)
                    .chains(1)
                    .keep(model.real("mu"))
                    .unchecked()
                    .draws(lengths[run])
                    .sample(model);
            allocated[run] = threads.getCurrentThreadAllocatedBytes() - before;
        }
        // Each further sweep stores mu and the log density, in 16 bytes. The smallest object would take 16 more.
        assertThat((allocated[2] - allocated[1]) / 20_000.0).isLessThan(16 + 8);
    }

    @Test
    void seedsShareNoChainAndAnUnseededRunReportsItsOwn() {
        Model model = normalMean(1);
        Set<Double> firsts = new HashSet<>();
        for (long seed : new long[] {1, 2}) {
            Arrays.stream(Mcmc.gibbs().seed(seed).sample(model).get("mu").chains())
                    .forEach(chain -> firsts.add(chain[0]));
        }
        assertThat(firsts).hasSize(8);
        Posterior unseeded = Mcmc.gibbs().sample(model);
        assertThat(Mcmc.gibbs().sample(model).seed()).isNotEqualTo(unseeded.seed());
        assertThat(Mcmc.gibbs().seed(unseeded.seed()).sample(model).get("mu").draws())
                .isEqualTo(unseeded.get("mu").draws());
    }

    @Test
    void aSecondModelOfTheSameShapeGetsItsOwnAnswer() {
        draws(Mcmc.gibbs().seed(1).sample(normalMean(1, 2, 3)).get("mu")).hasMean(1.5);
        draws(Mcmc.gibbs().seed(1).sample(normalMean(-4, -2, -6)).get("mu")).hasMean(-3);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void whatHasNoDataKeepsItsPrior(Mcmc engine) {
        var m = Model.builder();
        Distribution shared = normal(1, 2);
        Real a = m.prior("a", shared);
        Real b = m.prior("b", shared);
        Vec rate = m.prior("rate", gamma(2, 4), 3);
        Posterior posterior = engine.seed(1)
                .sample(m.likelihood("y", poisson(rate.at(new int[] {0, 2, 2})), new int[] {9, 1, 0})
                        .build());
        draws(posterior.get(a.minus(b))).hasMean(0).hasSd(Math.sqrt(8));
        draws(posterior.get(rate.at(1))).hasMean(0.5).hasSd(Math.sqrt(2) / 4);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aFlatPriorWithNoDataIsRefused(Mcmc engine) {
        var m = Model.builder();
        m.prior("lost", flat());
        Model model = m.likelihood("y", normal(m.prior("mu", flat()), 1), 1).build();
        assertThatThrownBy(() -> engine.sample(model))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("lost", "improper");
    }

    @Test
    void anEmptyGroupWithAFlatPriorIsNamed() {
        var m = Model.builder();
        Model model = m.likelihood("y", normal(m.prior("mu", flat(), 3).at(new int[] {0, 2}), 1), new double[] {1, 2})
                .build();
        assertThatThrownBy(() -> Mcmc.gibbs().sample(model)).hasMessageContainingAll("mu[1]", "improper");
    }

    @Test
    void constantsAndSettledDiscreteParametersDoNotFailARun() {
        var m = Model.builder();
        Real coin = m.prior("coin", bernoulli(0.5));
        m.track("constant", real(3));
        Posterior posterior = Mcmc.gibbs()
                .seed(1)
                .sample(m.likelihood("y", normal(coin.times(100), 1), 100).build());
        assertThat(posterior.get("coin").draws()).containsOnly(1);
        assertThat(posterior.get("constant").draws()).containsOnly(3);
    }

    @Test
    void aChainThatCannotLeaveItsStartBeginsAgainBesideAnother() {
        Model model = normalMean(0);
        Real mu = model.real("mu");
        // Exact draws, except from the first start that the step sees.
        double[] trap = {Double.NaN};
        Step step = Step.of(
                (state, rng) -> {
                    trap[0] = Double.isNaN(trap[0]) ? state.get(mu) : trap[0];
                    if (state.get(mu) != trap[0]) {
                        state.set(mu, rng.nextGaussian(0, Math.sqrt(0.5)));
                    }
                },
                mu);
        draws(Mcmc.gibbs().seed(1).threads(1).step(step).sample(model).get(mu))
                .hasMean(0)
                .hasSd(Math.sqrt(0.5));
    }

    @Test
    void aStuckChainFailsWithItsDrawsAndSeed() {
        Model model = normalMean(1);
        Mcmc stuck = Mcmc.gibbs().seed(17).step(Step.of((state, rng) -> {}, model.real("mu")));
        ConvergenceException failure = catchThrowableOfType(ConvergenceException.class, () -> stuck.sample(model));
        assertThat(failure).hasMessageContainingAll("mu never moved", "17");
        assertThat(failure.posterior().get("mu").draws()).isNotEmpty();
        assertThat(stuck.unchecked().draws(10).sample(model).get("mu").draws()).hasSize(40);
    }

    @Test
    void anEmptiedMixtureComponentDrawsFromItsPrior() {
        var m = Model.builder();
        Vec mean = m.prior("mean", normal(vec(0.0, 500.0), 3), 2);
        Vec precision = m.prior("precision", gamma(20, 20), 2);
        Vec z = m.prior("z", categorical(m.prior("w", dirichlet(vec(1.0, 1.0)))), 4);
        Model model = m.likelihood("y", normal(mean.at(z), pow(precision.at(z), -0.5)), new double[] {0, 1, -1, 0.5})
                .build();
        assertThat(Mcmc.gibbs().plan(model).toString()).doesNotContain("slice");
        Posterior posterior = Mcmc.gibbs().seed(1).sample(model);
        draws(posterior.get("mean[1]")).hasMean(500).hasSd(3);
        draws(posterior.get("precision[1]")).hasMean(1);
        draws(posterior.get("w[1]")).hasMean(1.0 / 6);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void chainsStartUnderAVagueGammaPrior(Mcmc engine) {
        var m = Model.builder();
        Real precision = m.prior("precision", gamma(0.001, 0.001));
        Model model = m.likelihood("y", normal(0, pow(precision, -0.5)), new double[] {1, -2, 3, 2})
                .build();
        for (int seed = 0; seed < 10; seed++) {
            draws(engine.seed(seed).sample(model).get(precision)).hasMean(2.001 / 9.001);
        }
    }

    @Test
    void aCrowdOfSliceStepsIsExactThoughEachIsCutShort() {
        var m = Model.builder();
        Vec x = m.prior("x", laplace(0, 1), 400);
        Real spread = mean(square(x));
        Real farOut = mean(x.gt(4));
        Posterior posterior = Mcmc.gibbs().seed(1).keep(spread, farOut).sample(m.build());
        draws(posterior.get(spread)).hasMean(2);
        draws(posterior.get(farOut)).hasMean(Math.exp(-4) / 2);
    }

    @Test
    void neighboursInAChainAreNotUpdatedTogether() {
        var m = Model.builder();
        Vec x = m.prior("x", flat(), 5);
        Vec spin = m.prior("spin", bernoulli(0.5), 6);
        Model model = m.factor("first", laplace(0, 1).logDensity(x.at(0)))
                .factor("steps", laplace(0, 1).logDensity(x.slice(1, 5).minus(x.slice(0, 4))))
                .factor("agreement", spin.slice(1, 6).eq(spin.slice(0, 5)).times(Math.log(3)))
                .build();
        Posterior posterior = Mcmc.gibbs().seed(1).effectiveDraws(3000).sample(model);
        draws(posterior.get(x.at(4))).hasSd(Math.sqrt(10));
        draws(posterior.get(x.at(3).minus(x.at(2)))).hasSd(Math.sqrt(2));
        draws(posterior.get(spin.at(2).eq(spin.at(3)))).hasMean(0.75);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aBoundThatIsAParameterHoldsFromBothSides(Mcmc engine) {
        var m = Model.builder();
        Real a = m.prior("a", uniform(0, 1));
        Real b = m.prior("b", flat().truncated(0, a.neg().plus(1)));
        Posterior posterior = engine.seed(1).sample(m.build());
        draws(posterior.get(a)).hasMean(1.0 / 3);
        draws(posterior.get(b)).hasMean(1.0 / 3);
    }

    @Test
    void aScaleThatCanBeNegativeHasNoDensityThere() {
        var m = Model.builder();
        Real scale = m.prior("scale", normal(0, 1));
        m.prior("x", normal(0, scale));
        Model model = m.build();
        engines().forEach(engine -> assertThat(engine.seed(1)
                        .unchecked()
                        .draws(500)
                        .sample(model)
                        .get(scale)
                        .quantile(0))
                .isPositive());
    }

    @Test
    void aStartOutsideTheSupportIsRefusedByName() {
        Model model = assorted();
        assertThatThrownBy(() -> Mcmc.gibbs().init(model.real("rate"), -1).sample(model))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("rate is -1", "from 0", "init");
        assertThatThrownBy(() -> Mcmc.gibbs().init(model.vec("theta"), 1, 2))
                .hasMessageContainingAll("theta", "length 3", "length 2");
        assertThatThrownBy(() -> Mcmc.gibbs().init(normalMean(1).real("mu"), 0).sample(model))
                .hasMessageContainingAll("mu", "another model");
    }

    @Test
    void dataThatNoValueExplainsAreNamed() {
        var m = Model.builder();
        Real count = m.prior("count", discreteUniform(0, 10));
        Model model = m.likelihood("y", normal(0, m.prior("sd", normal(-100, 1))), new double[] {1, 2})
                .likelihood("seen", binomial(count, 0.5), new int[] {3, 4})
                .build();
        assertThatThrownBy(() -> Mcmc.gibbs()
                        .seed(1)
                        .init(count, 3)
                        .init(model.real("sd"), 1)
                        .sample(model))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("No starting point", "seen[1] = 4", "n = 3", "init");
    }

    @Test
    void aSimulatorHasNoDensity() {
        var m = Model.builder();
        m.prior("mu", normal(0, 1));
        Model model = m.simulator("y", (values, rng, out) -> out[0] = 0, new double[] {1})
                .build();
        engines().forEach(engine -> assertThatThrownBy(() -> engine.sample(model))
                .hasMessageContainingAll("y has a simulator", "Abc"));
    }

    @Test
    void oneThreadKeepsAJavaFactorOnTheCaller() {
        Set<Thread> seen = ConcurrentHashMap.newKeySet();
        var m = Model.builder();
        Real x = m.prior("x", flat());
        Model model = m.factor("density", values -> {
                    seen.add(Thread.currentThread());
                    return values.get(x) > 3 ? Double.NaN : values.get(x) < -3 ? Double.POSITIVE_INFINITY : 0;
                })
                .build();
        engines()
                .forEach(engine -> draws(engine.seed(1).threads(1).sample(model).get(x))
                        .hasMean(0)
                        .hasSd(Math.sqrt(3)));
        assertThat(seen).containsExactly(Thread.currentThread());
    }

    @Test
    void lengthErrorAndMemoryAreBoundedAsAsked() {
        Model model = assorted();
        Real mu = model.real("mu");
        assertThat(Mcmc.gibbs()
                        .seed(1)
                        .chains(3)
                        .draws(700)
                        .sample(model)
                        .get(mu)
                        .chains())
                .hasDimensions(3, 700);
        assertThat(Mcmc.gibbs()
                        .seed(1)
                        .precision(mu, 0.01)
                        .sample(model)
                        .get(mu)
                        .mcse())
                .isLessThanOrEqualTo(0.01);
        assertThatThrownBy(() -> Mcmc.gibbs().seed(1).maxDraws(100).sample(model))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("after 100 sweeps");
        assertThatThrownBy(() -> Mcmc.gibbs().draws(2_000_000_000).sample(model))
                .hasMessageContainingAll("MB", "keep");

        Posterior kept = Mcmc.gibbs().seed(1).keep(mu, model.vec("theta").at(1)).sample(model);
        assertThat(kept.names()).containsExactly("mu", "theta[1]");
        assertThat(kept.get(model.vec("theta").at(1).minus(mu)).mean())
                .isCloseTo(
                        kept.get("theta[1]").mean() - kept.get(mu).mean(), org.assertj.core.data.Offset.offset(1e-12));
        assertThatThrownBy(() -> kept.get(model.real("rate"))).hasMessageContainingAll("rate", "keep");
    }

    @Test
    void anEventNeverSeenGetsABound() {
        Model model = normalMean(0);
        Estimate never =
                Mcmc.gibbs().seed(1).sample(model).estimate(model.real("mu").gt(50));
        assertThat(never.value()).isZero();
        assertThat(never.standardError()).isBetween(1e-4, 1e-2);
    }

    @Test
    void theWorkOfASweepDoesNotGrowWithTheRows() {
        double[] costs = IntStream.of(100, 200_000)
                .mapToDouble(rows -> {
                    var m = Model.builder();
                    Vec line = m.prior("a", normal(0, 10))
                            .plus(m.prior("b", normal(0, 10)).times(normal(0, 1).sample(rows, 1)));
                    Model model = m.likelihood(
                                    "y",
                                    normal(line, m.prior("sd", halfNormal(1))),
                                    normal(0, 1).sample(rows, 2))
                            .build();
                    return Program.cost(List.of(Problem.of(model).joint().logDensity()));
                })
                .toArray();
        assertThat(costs[1]).isEqualTo(costs[0]);
    }
}
