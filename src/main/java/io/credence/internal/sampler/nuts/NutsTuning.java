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
 * little. Then it finds the step size for that metric, and tries independence proposals if the target is near a normal.
 */
public final class NutsTuning implements Tuning {
    /** What a warm-up is for: the draws that its metric must rest on, and the most doublings of a trajectory. */
    public enum Purpose {
        SAMPLING(400, Trajectory.MAX_DEPTH),
        /** For chains that only look around. */
        PILOT(400, 5),
        /** After divergences. Every sweep is then a trajectory. */
        REPAIR(800, Trajectory.MAX_DEPTH);

        private final int draws;
        private final int depth;

        Purpose(int draws, int depth) {
            this.draws = draws;
            this.depth = depth;
        }
    }

    private enum Phase {
        SHAPING,
        SIZING,
        SETTLED
    }

    /** Each round of shaping adds a share of the sweeps so far, so that refits are many while they gain most. */
    private static final double GROWTH = 0.25;

    private static final int SHORTEST_ROUND = 5;

    /** However many chains there are, each must get away from its start; and some targets have no steady metric. */
    private static final int FEWEST_SHAPING_SWEEPS = 50;

    private static final int MOST_SHAPING_SWEEPS = 1000;

    /** Chains in separate modes never mix; saying so is left to the diagnostics. */
    private static final int SWEEPS_TO_WAIT_FOR_MIXING = 400;

    /** Gradients give a normal's metric exactly, from this many draws more than it has coordinates. */
    private static final int SPARE_DRAWS_IF_NORMAL = 60;

    /** Gradients reveal the curvature without long trajectories, so those wait until the metric has had its chance. */
    private static final int FIRST_DEPTH = 4;

    private static final int SWEEPS_PER_DEPTH = 25;

    /** Chains have not seen the target's width while more of their trajectories than this are cut short. */
    private static final double MOST_CUT_SHORT = 0.2;

    /** A refit within the first factor of the last is noise; beyond the second, step sizes must be found anew. */
    private static final double SMALL_GAIN = 1.05;

    private static final double LARGE_GAIN = 1.5;

    /** The shares of its draws that a chain forgets in each round. One that is still on its way forgets faster. */
    private static final double FORGOTTEN_IF_POOLED = 0.15;

    private static final double FORGOTTEN_IF_ALONE = 0.4;

    /** These tell the usual acceptance to a few percent, and each chain needs some to adapt at all. */
    private static final int SIZING_DRAWS = 100;

    private static final int FEWEST_SIZING_SWEEPS = 10;

    /** In more dimensions than this, the acceptance already keeps steps well below the limit of stability. */
    private static final int FEW_DIMENSIONS = 30;

    private final List<NutsKernel> kernels;
    private final List<WarmupTrace> traces;
    private final int dimension;
    private final double gradientFlops;
    private Purpose purpose;
    private Phase phase = Phase.SHAPING;
    private Care care = Care.USUAL;
    private List<NutsKernel> pooled = List.of();
    private @Nullable NormalFit normal;
    private int round = SHORTEST_ROUND;
    private long sweeps;
    private boolean triedWarp;

    /** Tunes these kernels, one for each chain. A gradient's rough cost decides how elaborate a metric pays. */
    public NutsTuning(List<NutsKernel> kernels, double gradientFlops, Purpose purpose) {
        this.kernels = List.copyOf(kernels);
        this.gradientFlops = gradientFlops;
        this.purpose = purpose;
        traces = kernels.stream().map(NutsKernel::trace).toList();
        dimension = kernels.get(0).position().length;
        startRound();
    }

    /** Starts from a metric that is known to be good, such as a Laplace approximation's. */
    public void seed(LinearMap metric) {
        kernels.forEach(kernel -> kernel.useMetric(metric, true));
    }

    /** Whether it is still learning its metric, which any draws of the target can teach. */
    public boolean isShaping() {
        return phase == Phase.SHAPING;
    }

    /** Opens a longer warm-up with more care, to be run and frozen as before. False if no more care can be taken. */
    public boolean repair() {
        if (care == Care.UTMOST) {
            return false;
        }
        take(care.splitsSteps ? Care.UTMOST : Care.IN_PARTS);
        purpose = Purpose.REPAIR;
        reopen(Math.max(SHORTEST_ROUND, purpose.draws / (2 * kernels.size())));
        return true;
    }

    /** Opens another warm-up, with a round of so many sweeps, to be run and frozen as before. */
    public void reopen(int length) {
        kernels.forEach(NutsKernel::stopIndependence);
        normal = null;
        triedWarp = false;
        phase = Phase.SHAPING;
        // The old metric counts for as many draws again.
        sweeps = length;
        round = length;
        startRound();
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
        phase = phase == Phase.SHAPING ? shape() : size();
        startRound();
    }

    private Phase shape() {
        List<WarmupTrace> leaders = WarmupTrace.leaders(traces);
        pooled = kernels.stream()
                .filter(kernel -> leaders.contains(kernel.trace()))
                .toList();
        kernels.stream().filter(kernel -> !pooled.contains(kernel)).forEach(this::refitAlone);
        var pool = new Pool(leaders);
        boolean last = (pool.size() > 0 && refitTogether(leaders, pool)) || sweeps >= MOST_SHAPING_SWEEPS;
        if (last && takesWarp(pool)) {
            round = FEWEST_SHAPING_SWEEPS / 2;
            return Phase.SHAPING;
        }
        traces.forEach(trace -> trace.forget(leaders.contains(trace) ? FORGOTTEN_IF_POOLED : FORGOTTEN_IF_ALONE));
        if (!last) {
            round = (int) Math.max(SHORTEST_ROUND, GROWTH * sweeps);
            return Phase.SHAPING;
        }
        if (care == Care.USUAL && normal != null && normal.isRough() && dimension <= FEW_DIMENSIONS) {
            take(Care.FOR_ROUGHNESS);
        }
        // A rate nearer 1 rests on rarer events.
        round = (int) Math.max(FEWEST_SIZING_SWEEPS, SIZING_DRAWS * Care.USUAL.stepRelativeTo(care) / kernels.size());
        return Phase.SIZING;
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
        double gain = fit.misfit(previous) / fit.misfit(cheapest);
        boolean similar = gain < LARGE_GAIN && pooled.stream().allMatch(kernel -> kernel.metric() == previous);
        if (similar) {
            poolStepSizes();
        }
        pooled.forEach(kernel -> kernel.useMetric(gain < 1 / SMALL_GAIN ? previous : cheapest, !similar));
        if (!(gain < SMALL_GAIN && hasExplored(pool))) {
            return false;
        }
        NormalFit found = NormalFit.of(fit, pool, previous);
        normal = found;
        boolean enough = (found.isClose() && pool.size() >= dimension + SPARE_DRAWS_IF_NORMAL)
                || (sweeps * kernels.size() >= purpose.draws && sweeps >= FEWEST_SHAPING_SWEEPS);
        if (enough && purpose != Purpose.REPAIR && found.isWorthProposing()) {
            kernels.forEach(kernel -> kernel.startIndependence(found.centre(), found.shape()));
        }
        return enough;
    }

    /**
     * Once in each warm-up, when its draws are most. A bend also curves straight ridges, so the whole must fit better.
     */
    private boolean takesWarp(Pool pool) {
        if (triedWarp
                || pool.size() == 0
                || pooled.size() < kernels.size()
                || purpose == Purpose.PILOT
                || (normal != null && normal.isClose())) {
            return false;
        }
        triedWarp = true;
        Warp old = kernels.get(0).warp();
        Warp warp = Warp.fit(traces.stream()
                .flatMap(trace -> trace.draws().stream())
                .map(old::bent)
                .toList());
        if (warp.equals(old)) {
            return false;
        }
        LinearMap metric = kernels.get(0).metric();
        var before = new FisherFit(traces, pool, metric, flopBudget());
        double misfit = before.misfit(before.cheapest(gradientFlops));
        kernels.forEach(kernel -> kernel.useWarp(warp));
        var after = new FisherFit(traces, new Pool(traces), metric, flopBudget());
        LinearMap shape = after.cheapest(gradientFlops);
        boolean better = after.misfit(shape) < misfit;
        for (NutsKernel kernel : kernels) {
            if (better) {
                kernel.useMetric(shape, true);
            } else {
                kernel.useWarp(old);
            }
        }
        return better;
    }

    private boolean hasExplored(Pool pool) {
        boolean cutShort = depthLimit() < Trajectory.MAX_DEPTH
                && total(NutsKernel::depthLimitHits) > MOST_CUT_SHORT * total(NutsKernel::sweeps);
        return !cutShort
                && pooled.size() == kernels.size()
                && (sweeps >= SWEEPS_TO_WAIT_FOR_MIXING || pool.chainsOverlap());
    }

    /** A divergence in this round calls for a longer one with more care, until steps may be split. */
    private Phase size() {
        poolStepSizes();
        var laterHalf = new Pool(traces, 0.5, 1);
        if (normal != null && kernels.get(0).proposesIndependently() && laterHalf.size() > 0) {
            normal = normal.testedOn(laterHalf);
        }
        traces.forEach(trace -> trace.forget(0.5));
        judgeIndependence();
        if (total(NutsKernel::divergences) == 0 || care.splitsSteps) {
            return Phase.SETTLED;
        }
        take(care == Care.USUAL ? Care.CAUTIOUS : Care.IN_PARTS);
        round += round / 2;
        return Phase.SIZING;
    }

    private void judgeIndependence() {
        if (normal != null) {
            normal.judgeTrial(kernels, gradientFlops);
        }
    }

    private void take(Care more) {
        double factor = more.stepRelativeTo(care);
        kernels.forEach(kernel -> kernel.adaptation().reset(factor * kernel.stepSize()));
        care = more;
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
        kernels.forEach(kernel -> kernel.startRound(care, depthLimit()));
    }

    private int depthLimit() {
        return phase == Phase.SHAPING
                ? (int) Math.min(purpose.depth, FIRST_DEPTH + sweeps / SWEEPS_PER_DEPTH)
                : purpose.depth;
    }

    /** A refit may cost about as much as the sampling so far: the worse the metric, the more is spent on it. */
    private double flopBudget() {
        return total(NutsKernel::evaluations) * FisherFit.stepFlops(dimension, gradientFlops);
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
