package io.credence.internal.sampler.nuts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import io.credence.internal.sampler.Chains;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Targets;
import io.credence.internal.sampler.WarmupTrace.Visit;
import io.credence.internal.sampler.mode.Ascent;
import io.credence.internal.sampler.mode.Summit;
import io.credence.internal.sampler.nuts.NutsTuning.Purpose;
import io.credence.random.Rng;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NutsTuningTest {
    private static final double FLOPS = 1000;

    private static Chains<NutsKernel> chains(int count, Target target) {
        return new Chains<>(count, target.dimension(), start -> new NutsKernel(target, start));
    }

    private static NutsTuning warmUp(Chains<NutsKernel> chains, boolean independent) {
        var tuning = new NutsTuning(chains.kernels(), FLOPS, independent ? Purpose.SAMPLING : Purpose.REPAIR);
        chains.warmUp(tuning);
        return tuning;
    }

    private static long total(Chains<NutsKernel> chains, ToLongFunction<NutsKernel> count) {
        return chains.kernels().stream().mapToLong(count).sum();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whitensAnIllScaledCorrelatedNormal(boolean independent) {
        double[] sds = Targets.scales(100, 1e3);
        var chains = chains(4, Targets.normal(0, sds, 0.99));
        warmUp(chains, independent);
        long warmup = total(chains, NutsKernel::evaluations);
        chains.sample(1000);
        for (int i = 0; i < sds.length; i += 9) {
            chains.assertMoments(i, 0, sds[i]);
        }
        chains.assertMean(x -> x[40] * x[50] / (sds[40] * sds[50]), Math.pow(0.99, 10), 0.1);
        assertThat(chains.kernels()).allMatch(kernel -> kernel.proposesIndependently() == independent);
        assertThat(total(chains, NutsKernel::evaluations) - warmup).isLessThan(4000 * 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLogisticRegressionMatchesQuadrature(boolean independent) {
        Target target = Targets.logistic(60, 2);
        double[] sums = new double[5];
        for (double a = -8; a < 8; a += 0.1) {
            for (double b = -8; b < 8; b += 0.1) {
                double weight = Math.exp(target.logDensity(new double[] {a, b}));
                double[] terms = {a, b, a * a, b * b, 1};
                Arrays.setAll(sums, k -> sums[k] + weight * terms[k]);
            }
        }
        var chains = chains(4, target);
        warmUp(chains, independent);
        chains.sample(8000);
        for (int i = 0; i < 2; i++) {
            double mean = sums[i] / sums[4];
            chains.assertMoments(i, mean, Math.sqrt(sums[i + 2] / sums[4] - mean * mean));
        }
        assertThat(chains.kernels()).allMatch(kernel -> kernel.proposesIndependently() == independent);
    }

    @Test
    void trajectoriesAreExactOnASkewedTarget() {
        // The log of an Exponential(1) variable.
        var chains = chains(4, Targets.of(1, (x, g) -> {
            g[0] = 1 - Math.exp(x[0]);
            return x[0] - Math.exp(x[0]);
        }));
        warmUp(chains, false);
        chains.sample(100_000);
        chains.assertMean(x -> Math.exp(x[0]), 1, 0.004);
        chains.assertMean(x -> x[0] < -3 ? 1 : 0, -Math.expm1(-Math.exp(-3)), 0.0015);
    }

    @Test
    void bendsLongTailsBesideWallsAndStaysExact() {
        // The logs of five Gamma(1/6) variables, and a normal.
        var chains = chains(4, Targets.of(6, (x, g) -> {
            g[5] = -x[5];
            double logDensity = -x[5] * x[5] / 2;
            for (int i = 0; i < 5; i++) {
                g[i] = 1.0 / 6 - Math.exp(x[i]);
                logDensity += x[i] / 6 - Math.exp(x[i]);
            }
            return logDensity;
        }));
        warmUp(chains, true);
        chains.sample(5000);

        assertThat(chains.kernels().get(0).warp().bends())
                .extracting(Bend::coordinate)
                .containsExactly(0, 1, 2, 3, 4);
        for (int i = 0; i < 5; i++) {
            chains.assertMoments(i, Gamma.digamma(1.0 / 6), Math.sqrt(Gamma.trigamma(1.0 / 6)));
        }
        chains.assertMoments(5, 0, 1);
    }

    @Test
    void aWarpHasTheGradientOfItsDensityAndComesBackFromStorage() {
        Warp warp = new Warp(List.of(new Bend(1, 0.5, 0.3, -0.9)));
        var target = new WarpedTarget(Targets.banana());
        target.warp = warp;
        double[] gradient = new double[2];
        double[] at = {2, 0.4};
        var draw = new Visit(at, gradient, target.logDensity(at, gradient));
        double slope =
                (target.logDensity(new double[] {2, 0.4 + 1e-6}) - target.logDensity(new double[] {2, 0.4 - 1e-6}))
                        / 2e-6;

        assertThat(gradient[1]).isCloseTo(slope, within(1e-6));
        assertThat(warp.straight(warp.bent(draw)).position()).containsExactly(at, within(1e-12));
        assertThat(warp.straight(warp.bent(draw)).gradient()).containsExactly(gradient, within(1e-12));
        StateCodec.unpack(StateCodec.pack(warp::persist), codec -> assertThat(Warp.NONE.persist(codec))
                .isEqualTo(warp));
    }

    @Test
    void theDivergencesOfABananaAreRepaired() {
        var chains = chains(4, Targets.banana());
        NutsTuning tuning = warmUp(chains, true);
        chains.sample(20_000);
        long before = total(chains, NutsKernel::divergences);
        assertThat(tuning.repair()).isTrue();
        chains.warmUp(tuning);
        chains.sample(20_000);
        assertThat(total(chains, NutsKernel::divergences)).isLessThan(before / 4);
        chains.assertMoments(0, 0, 10);
        chains.assertMoments(1, 0, Math.sqrt(19));
    }

    @Test
    void reachesTheTailsOfACauchy() {
        var chains = chains(4, Targets.cauchy());
        warmUp(chains, true);
        chains.sample(20_000);
        chains.assertMean(x -> Math.abs(x[0]) < 1 ? 1 : 0, 0.5, 0.02);
        chains.assertMean(x -> x[0] > 10 ? 1 : 0, 0.0317, 0.01);
    }

    @Test
    void oneChainFindsARidge() {
        var chains = chains(1, Targets.ridge(100));
        warmUp(chains, true);
        chains.sample(4000);
        chains.assertMoments(0, 0.5, 70.7107);
    }

    @Test
    void waitsForAFarChain() {
        var chains = chains(4, Targets.ridge(100));
        chains.kernels().get(0).restart(new double[] {1e7, -3e6});
        warmUp(chains, true);
        chains.sample(1000);
        chains.assertMoments(0, 0.5, 70.7107);
    }

    @Test
    void findsOneWideDirectionAmongHundreds() {
        // The covariance is I + 11ᵀ.
        int dimension = 300;
        var chains = chains(4, Targets.of(dimension, (x, g) -> {
            double common = Arrays.stream(x).sum() / (dimension + 1);
            double sum = 0;
            for (int i = 0; i < dimension; i++) {
                g[i] = common - x[i];
                sum += x[i] * g[i] / 2;
            }
            return sum;
        }));
        warmUp(chains, false);
        long warmup = total(chains, NutsKernel::evaluations);
        chains.sample(500);
        chains.assertMoments(7, 0, Math.sqrt(2));
        assertThat(chains.kernels().get(0).metric().toString()).startsWith("diagonal plus rank");
        assertThat(total(chains, NutsKernel::evaluations) - warmup).isLessThan(2000 * 20);
    }

    @Test
    void theModeShortensWarmUp() {
        double[] sds = Targets.scales(10, 1e6);
        Target target = Targets.normal(100, sds, 0.99);
        Rng rng = Rng.of(2);
        Summit.Peak peak = Ascent.seed(target, new double[10], rng).orElseThrow();
        var chains = new Chains<>(4, 10, unused -> new NutsKernel(target, peak.dispersedStart(target, rng)));
        var tuning = new NutsTuning(chains.kernels(), FLOPS, Purpose.SAMPLING);
        tuning.seed(peak.shape());
        assertThat(chains.warmUp(tuning)).isLessThan(100);
        chains.sample(1000);
        chains.assertMoments(0, 100, sds[0]);
        chains.assertMoments(9, 100, sds[9]);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 30, 3000})
    void copesWithOneRoundOfAnyLength(int sweeps) {
        var chains = chains(4, Targets.normal(0, new double[] {0.5, 2}, 0.5));
        var tuning = new NutsTuning(chains.kernels(), FLOPS, Purpose.SAMPLING);
        chains.round(tuning, sweeps);
        tuning.freeze();
        chains.sample(4000);
        chains.assertMoments(1, 0, 2);
    }

    @Test
    void staysExactWhenAnotherStepChangesTheTarget() {
        // A standard bivariate normal with correlation 0.6, whose second coordinate is drawn by Gibbs.
        double[] other = {0};
        Target conditional = Targets.of(1, (x, g) -> {
            g[0] = (0.6 * other[0] - x[0]) / 0.64;
            return -0.32 * g[0] * g[0] + 1000 * other[0]; // Its constant swings widely from sweep to sweep.
        });
        var kernel = new NutsKernel(conditional, new double[1]);
        var chains = new Chains<>(
                1,
                1,
                unused -> Chains.followedBy(kernel, rng -> {
                    other[0] = 0.6 * kernel.position()[0] + 0.8 * rng.nextGaussian();
                }));
        assertThat(chains.warmUp(new NutsTuning(List.of(kernel), FLOPS, Purpose.SAMPLING)))
                .isLessThan(1000);
        chains.sample(40_000);
        chains.assertMoments(0, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFrozenKernelAllocatesNothing(boolean independent) {
        var chains = chains(1, Targets.ridge(100));
        warmUp(chains, independent);
        NutsKernel kernel = chains.kernels().get(0);
        Rng rng = Rng.of(4);
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100_000; i++) {
            kernel.advance(rng);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }

    @Test
    void flagsTrajectoriesThatLeaveTheSupport() {
        var kernel = new NutsKernel(Targets.gamma(1), new double[] {1});
        new NutsTuning(List.of(kernel), FLOPS, Purpose.SAMPLING).freeze();
        Rng rng = Rng.of(3);
        int flagged = 0;
        for (int i = 0; i < 200; i++) {
            kernel.advance(rng);
            flagged += kernel.diverged() ? 1 : 0;
            assertThat(kernel.position()[0]).isPositive();
        }
        assertThat(kernel.divergences()).isPositive().isEqualTo(flagged);
    }

    @Test
    void settlesOnAnImproperTargetAndCountsItsEndlessTrajectories() {
        var chains = chains(2, Targets.of(1, (x, g) -> 0));
        warmUp(chains, true);
        chains.sample(10);
        assertThat(total(chains, NutsKernel::depthLimitHits) + total(chains, NutsKernel::divergences))
                .isEqualTo(20);
    }
}
