package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.StepSize;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.WarmupTrace;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The warm-up of NUTS. It refits the metric to the pooled chains after each of many short rounds, until a refit gains
 * little. Then it finds the step size for that metric, and tries independence proposals if the target looks like a
 * normal.
 */
public final class NutsTuning implements Tuning {
    /** The mean acceptance that the step size seeks, until divergences call for more. */
    static final double DEFAULT_ACCEPTANCE = 0.8;

    private static final double ROUGH_ACCEPTANCE = 0.88;
    private static final double CAUTIOUS_ACCEPTANCE = 0.9;
    private static final double LAST_ACCEPTANCE = 0.98;
    private static final int FEW_DIMENSIONS = 30;
    private static final int SHORTEST_ROUND = 5;
    private static final int SHORT_DEPTH = 5;
    private static final int MAX_SHAPING_SWEEPS = 1000;
    private static final int SWEEPS_TO_WAIT_FOR_MIXING = 400;
    private static final int SHAPING_DRAWS = 400;
    private static final int SHAPING_DRAWS_IF_NORMAL = 60;
    private static final int SIZING_DRAWS = 100;
    private static final int RETUNING_DRAWS = 800;
    private static final double SMALL_GAIN = 1.05;
    private static final double LARGE_GAIN = 1.5;
    private static final double LEAST_INDEPENDENCE_ACCEPTANCE = 0.55;
    private static final double LEAST_TRAJECTORY_SHARE = 0.1;
    private static final int FEWEST_SHAPING_SWEEPS = 50;

    /** The roughness beyond which a target is far from a normal, and its curvature varies much. */
    private static final double ROUGH = 0.2;

    private enum Phase {
        SHAPING,
        SIZING,
        SETTLED
    }

    private final List<NutsKernel> kernels;
    private final List<WarmupTrace> traces;
    private final int dimension;
    private final double gradientFlops;
    private List<NutsKernel> pooled = List.of();
    private Phase phase = Phase.SHAPING;
    private double acceptance = DEFAULT_ACCEPTANCE;
    private boolean mayProposeIndependently = true;
    private boolean inParts;
    private int deepest = Trajectory.MAX_DEPTH;
    private int shapingDraws = SHAPING_DRAWS;
    private int round = SHORTEST_ROUND;
    private @Nullable LinearMap independenceShape;
    private long sweeps;
    private double roughness;

    /** Tunes these kernels, one for each chain. A gradient's rough cost decides how elaborate a metric pays. */
    public NutsTuning(List<NutsKernel> kernels, double gradientFlops) {
        this.kernels = List.copyOf(kernels);
        this.gradientFlops = gradientFlops;
        traces = kernels.stream().map(NutsKernel::trace).toList();
        dimension = kernels.get(0).position().length;
        startRound();
    }

    /** Starts from a metric that is known to be good, such as a Laplace approximation's. */
    public void seed(LinearMap metric) {
        for (NutsKernel kernel : kernels) {
            kernel.useMetric(metric, true);
        }
    }

    /** Keeps every sweep a trajectory. Call it before warm-up. */
    public void forbidIndependence() {
        mayProposeIndependently = false;
    }

    /** Keeps trajectories short, for chains that only look around. */
    public void keepShort() {
        deepest = SHORT_DEPTH;
    }

    /**
     * The repair for divergences: it opens a longer warm-up, without independence proposals and with more care in the
     * steps. Run its rounds and freeze it as before. False if no more care can be taken.
     */
    public boolean repair() {
        if (inParts && acceptance >= LAST_ACCEPTANCE) {
            return false;
        }
        seek(inParts ? LAST_ACCEPTANCE : Math.max(acceptance, CAUTIOUS_ACCEPTANCE));
        allowParts();
        forbidIndependence();
        stopIndependence();
        phase = Phase.SHAPING;
        shapingDraws = RETUNING_DRAWS;
        sweeps = RETUNING_DRAWS / (2 * kernels.size());
        round = (int) Math.max(SHORTEST_ROUND, sweeps);
        startRound();
        return true;
    }

    /** Not from the start: a chain then lingers in necks that hold next to no mass, where nothing diverged anyway. */
    private void allowParts() {
        inParts = true;
        kernels.forEach(NutsKernel::allowParts);
    }

    @Override
    public int sweepsWanted() {
        return (int) Math.max(1, round - kernels.get(0).sweeps());
    }

    @Override
    public void learn() {
        if (kernels.get(0).sweeps() < round) {
            return;
        }
        sweeps += kernels.get(0).sweeps();
        if (phase == Phase.SHAPING) {
            shape();
        } else {
            size();
        }
        startRound();
    }

    private void shape() {
        List<WarmupTrace> leaders = WarmupTrace.leaders(traces);
        pooled = kernels.stream().filter(w -> leaders.contains(w.trace())).toList();
        for (NutsKernel kernel : kernels) {
            if (!pooled.contains(kernel)) {
                refitAlone(kernel);
            }
        }
        round = (int) Math.max(SHORTEST_ROUND, sweeps / 4);
        var pool = new Pool(leaders);
        boolean done = pool.size() > 0 && refitTogether(leaders, pool);
        if (done || sweeps >= MAX_SHAPING_SWEEPS) {
            phase = Phase.SIZING;
            // In few dimensions the usual step is near the limit of stability, which varying curvature then crosses.
            if (roughness >= ROUGH && dimension <= FEW_DIMENSIONS && acceptance < ROUGH_ACCEPTANCE) {
                seek(ROUGH_ACCEPTANCE);
            }
            // A rate nearer 1 rests on rarer events.
            round = (int) Math.max(10, SIZING_DRAWS * Math.sqrt(0.2 / (1 - acceptance)) / kernels.size());
        }
        for (WarmupTrace trace : traces) {
            trace.forget(leaders.contains(trace) ? 0.15 : 0.4);
        }
    }

    /** A chain that is far from the others meets another curvature, so it learns from its own path. */
    private void refitAlone(NutsKernel kernel) {
        List<WarmupTrace> own = List.of(kernel.trace());
        var pool = new Pool(own);
        LinearMap metric = kernel.metric();
        if (pool.size() > 0) {
            metric = new FisherFit(own, pool, metric, flopBudget() / kernels.size()).cheapest(gradientFlops);
        }
        kernel.useMetric(metric, true);
    }

    /** Gives the pooled chains one metric, and says whether it should be the last. */
    private boolean refitTogether(List<WarmupTrace> leaders, Pool pool) {
        LinearMap previous = pooled.get(0).metric();
        var fit = new FisherFit(leaders, pool, previous, flopBudget());
        LinearMap cheapest = fit.cheapest(gradientFlops);
        double previousMisfit = fit.misfit(previous);
        double gain = previousMisfit / fit.misfit(cheapest);
        boolean similar = gain < LARGE_GAIN && pooled.stream().allMatch(kernel -> kernel.metric() == previous);
        if (similar) {
            poolStepSizes();
        }
        pooled.forEach(kernel -> kernel.useMetric(gain < 1 / SMALL_GAIN ? previous : cheapest, !similar));
        if (!(gain < SMALL_GAIN) || !hasExplored(pool)) {
            return false;
        }
        LinearMap closest = fit.closest();
        double closestMisfit = fit.misfit(closest);
        LinearMap best = closestMisfit < previousMisfit ? closest : previous;
        // Roughly the variance of the log ratio of the target to a normal.
        double departure = dimension * (Math.min(closestMisfit, previousMisfit) - 1);
        roughness = FisherFit.roughness(pool, best);
        boolean normal = departure < 0.25 && roughness < ROUGH / 2;
        boolean enough = (normal && pool.size() >= SHAPING_DRAWS_IF_NORMAL + dimension)
                || (sweeps * kernels.size() >= shapingDraws && sweeps >= FEWEST_SHAPING_SWEEPS);
        if (enough && mayProposeIndependently && departure < 2 && roughness < ROUGH) {
            double[] centre = fit.centre(best);
            independenceShape = best;
            kernels.forEach(kernel -> kernel.startIndependence(centre, best));
        }
        return enough;
    }

    private boolean hasExplored(Pool pool) {
        boolean cutShort = depthLimit() < Trajectory.MAX_DEPTH && share(NutsKernel::depthLimitHits) > 0.2;
        // Chains in separate modes never mix; saying so is left to the diagnostics.
        return !cutShort
                && pooled.size() == kernels.size()
                && (sweeps >= SWEEPS_TO_WAIT_FOR_MIXING || pool.chainsOverlap());
    }

    private void size() {
        poolStepSizes();
        var fresh = new Pool(traces, 0.5, 1);
        if (independenceShape != null && fresh.size() > 0) {
            roughness = Math.max(roughness, FisherFit.roughness(fresh, independenceShape));
        }
        traces.forEach(trace -> trace.forget(0.5));
        if (share(NutsKernel::divergences) > 0 && !inParts) {
            if (acceptance >= ROUGH_ACCEPTANCE) {
                allowParts();
            }
            seek(Math.max(acceptance, CAUTIOUS_ACCEPTANCE));
            round += round / 2;
        } else {
            phase = Phase.SETTLED;
        }
        judgeIndependence();
    }

    /** Keeps the independence proposals only if every chain accepts enough of them. */
    private void judgeIndependence() {
        double mean = 0;
        double least = 1;
        for (NutsKernel kernel : kernels) {
            mean += kernel.independenceAcceptance() / kernels.size();
            least = Math.min(least, kernel.independenceAcceptance());
        }
        if (!(mean >= LEAST_INDEPENDENCE_ACCEPTANCE
                && least >= LEAST_INDEPENDENCE_ACCEPTANCE / 2
                && roughness < ROUGH)) {
            stopIndependence();
            return;
        }
        // Storing and checking a repeated draw costs more than a second try at a cheap density.
        int perSweep = mean > 0.75 && gradientFlops > 1000.0 * dimension ? 1 : 2;
        // Independence proposals stick where the target's tail is heavier than the proposal's, and trajectories get
        // them out.
        double share = Math.max(LEAST_TRAJECTORY_SHARE, 2.5 * roughness);
        kernels.forEach(kernel -> kernel.keepIndependence(perSweep, share));
    }

    private void stopIndependence() {
        independenceShape = null;
        kernels.forEach(NutsKernel::stopIndependence);
    }

    private void seek(double newAcceptance) {
        // The share of rejections falls about as the square of the step size.
        double factor = Math.sqrt((1 - newAcceptance) / (1 - acceptance));
        acceptance = newAcceptance;
        for (NutsKernel kernel : kernels) {
            kernel.adaptation().reset(factor * kernel.stepSize());
        }
    }

    private void poolStepSizes() {
        double shared =
                StepSize.pooled(pooled.stream().map(NutsKernel::adaptation).toList());
        for (NutsKernel kernel : kernels) {
            StepSize own = kernel.adaptation();
            own.moveTo(pooled.contains(kernel) ? shared : own.average());
        }
    }

    private void startRound() {
        for (NutsKernel kernel : kernels) {
            kernel.startRound(acceptance, depthLimit());
        }
    }

    /** Gradients reveal the curvature without long trajectories, so those wait until the metric has had its chance. */
    private int depthLimit() {
        return phase == Phase.SHAPING ? (int) Math.min(deepest, 4 + sweeps / 25) : deepest;
    }

    /** A refit may cost about as much as the sampling so far: the worse the metric, the more is spent on it. */
    private double flopBudget() {
        return total(NutsKernel::evaluations) * FisherFit.stepFlops(dimension, gradientFlops);
    }

    private double share(ToLongFunction<NutsKernel> count) {
        return total(count) / total(NutsKernel::sweeps);
    }

    private double total(ToLongFunction<NutsKernel> count) {
        return (double) kernels.stream().mapToLong(count).sum();
    }

    @Override
    public boolean settled() {
        return phase == Phase.SETTLED;
    }

    @Override
    public void freeze() {
        if (phase == Phase.SHAPING) {
            pooled = List.of();
        }
        poolStepSizes();
        judgeIndependence();
        kernels.forEach(NutsKernel::freeze);
    }
}
