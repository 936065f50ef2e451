package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.StepSize;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.internal.sampler.metropolis.StudentProposal;
import io.credence.random.Rng;
import org.jspecify.annotations.Nullable;

/**
 * One chain of NUTS, tuned by {@link NutsTuning}. Where warm-up finds the target close to a normal, most sweeps are
 * independence proposals instead, which cost one density and no gradient.
 */
public final class NutsKernel implements MarkovKernel {
    private final WarpedTarget target;
    private final Trajectory trajectory;
    private final Waypoint state;
    private final WarmupTrace trace;
    private final StepSize stepSize = new StepSize();
    private @Nullable MetropolisKernel independence;
    private double[] proposalCentre;
    private LinearMap proposalShape;
    private int proposalsPerSweep;
    private double trajectoryShare = 1;
    private boolean gradientIsStale;
    private boolean adapting = true;
    private boolean stepSizeIsUnknown = true;
    private Care care = Care.USUAL;
    private int depthLimit = Trajectory.MAX_DEPTH;
    private boolean diverged;
    private long evaluations;
    private long sweeps;
    private long divergences;
    private long depthLimitHits;

    /** A kernel at a copy of {@code start}, where the density and its gradient must be finite. */
    public NutsKernel(Target density, double[] start) {
        target = new WarpedTarget(density);
        trajectory = new Trajectory(target);
        state = new Waypoint(start.length);
        trace = new WarmupTrace(start.length);
        restart(start);
        double[] scales = new double[start.length];
        for (int i = 0; i < scales.length; i++) {
            // At a distance of 1 from a normal's mean, the gradient is its precision.
            double slope = Math.abs(state.gradient[i]);
            scales[i] = slope > 1 && Double.isFinite(slope) ? 1 / Math.sqrt(slope) : 1;
        }
        trajectory.useMetric(LinearMap.diagonal(scales));
        proposalCentre = new double[start.length];
        proposalShape = trajectory.metric();
    }

    @Override
    public void advance(Rng rng) {
        sweeps++;
        diverged = false;
        if (independence != null) {
            proposeIndependently(independence, rng);
            if (!adapting && rng.nextDouble() >= trajectoryShare) {
                return;
            }
        }
        if (gradientIsStale) {
            evaluate();
        }
        if (stepSizeIsUnknown) {
            stepSize.reset(trajectory.findStepSize(state, stepSize.value(), rng));
            stepSizeIsUnknown = false;
        }
        Trajectory.Ending ending = trajectory.run(state, stepSize.value(), depthLimit, rng);
        diverged = ending == Trajectory.Ending.DIVERGENCE;
        divergences += diverged ? 1 : 0;
        depthLimitHits += ending == Trajectory.Ending.DEPTH_LIMIT ? 1 : 0;
        if (adapting) {
            stepSize.update(trajectory.acceptance(), care.acceptance);
            trace.add(state.position, state.gradient, state.logDensity);
        }
    }

    /** Counts the present position as a sweep of warm-up, though no sweep led there. */
    public void note() {
        sweeps++;
        trace.add(state.position, state.gradient, state.logDensity);
    }

    public double logDensity() {
        return state.logDensity;
    }

    private void proposeIndependently(MetropolisKernel by, Rng rng) {
        by.moveTo(state.position, state.logDensity);
        for (int i = 0; i < proposalsPerSweep; i++) {
            by.advance(rng);
        }
        evaluations += proposalsPerSweep;
        System.arraycopy(by.position(), 0, state.position, 0, state.position.length);
        state.logDensity = by.logDensity();
        gradientIsStale = true;
    }

    private void evaluate() {
        state.evaluate(target);
        evaluations++;
        gradientIsStale = false;
    }

    @Override
    public void persist(StateCodec codec) {
        codec.persist(state.position);
        codec.persist(state.gradient);
        state.logDensity = codec.persist(state.logDensity);
        gradientIsStale = codec.persist(gradientIsStale);
        stepSizeIsUnknown = codec.persist(stepSizeIsUnknown);
        evaluations = codec.persist(evaluations);
        sweeps = codec.persist(sweeps);
        divergences = codec.persist(divergences);
        depthLimitHits = codec.persist(depthLimitHits);
        stepSize.persist(codec);
        trajectory.persist(codec);
        if (independence != null) {
            independence.persist(codec);
        }
    }

    @Override
    public void persistTuning(StateCodec codec) {
        target.warp = target.warp.persist(codec);
        trajectory.persistTuning(codec);
        if (codec.persist(independence != null)) {
            codec.persist(proposalCentre);
            proposalShape = codec.persist(proposalShape);
            if (codec.restores()) {
                startIndependence(proposalCentre, proposalShape);
            }
        } else {
            independence = null;
        }
        proposalsPerSweep = codec.persist(proposalsPerSweep);
        trajectoryShare = codec.persist(trajectoryShare);
    }

    @Override
    public double[] position() {
        return target.bent(state.position);
    }

    @Override
    public void restart(double[] position) {
        System.arraycopy(position, 0, state.position, 0, position.length);
        target.warp.straighten(state.position);
        evaluate();
    }

    Warp warp() {
        return target.warp;
    }

    /** Goes on in other coordinates, into which its trace is carried over. They need a new metric. */
    void useWarp(Warp warp) {
        double[] position = position().clone();
        trace.draws().replaceAll(draw -> warp.straight(target.warp.bent(draw)));
        target.warp = warp;
        stopIndependence();
        restart(position);
    }

    /** Whether the last sweep ended in a divergence. */
    public boolean diverged() {
        return diverged;
    }

    /** The divergent sweeps since the round began, or the kernel was frozen. */
    long divergences() {
        return divergences;
    }

    /** The trajectories of this round that reached the limit on their depth without turning. */
    long depthLimitHits() {
        return depthLimitHits;
    }

    /** The calls of the target so far, with or without a gradient, warm-up included. */
    public long evaluations() {
        return evaluations + trajectory.gradients();
    }

    /** Whether most sweeps are independence proposals. */
    boolean proposesIndependently() {
        return independence != null;
    }

    /** The leapfrog step, in the metric's white coordinates. */
    double stepSize() {
        return stepSize.value();
    }

    /** The metric; its text is "diagonal", "diagonal plus rank r" or "dense". */
    LinearMap metric() {
        return trajectory.metric();
    }

    WarmupTrace trace() {
        return trace;
    }

    StepSize adaptation() {
        return stepSize;
    }

    /** The sweeps since the counts were last cleared. */
    long sweeps() {
        return sweeps;
    }

    void useMetric(LinearMap metric, boolean needsNewStepSize) {
        trajectory.useMetric(metric);
        stepSizeIsUnknown |= needsNewStepSize;
    }

    void startIndependence(double[] centre, LinearMap shape) {
        proposalCentre = centre.clone();
        proposalShape = shape;
        independence = new MetropolisKernel(target, new StudentProposal(centre, shape), state.position);
        proposalsPerSweep = 2;
        evaluations++;
    }

    double independenceAcceptance() {
        return independence == null ? 0 : independence.acceptanceRate();
    }

    void keepIndependence(int perSweep, double shareOfTrajectories) {
        proposalsPerSweep = perSweep;
        trajectoryShare = shareOfTrajectories;
    }

    void stopIndependence() {
        independence = null;
    }

    void startRound(Care newCare, int depth) {
        adapting = true;
        care = newCare;
        trajectory.splitSteps(care.splitsSteps);
        depthLimit = depth;
        sweeps = 0;
        divergences = 0;
        depthLimitHits = 0;
    }

    void freeze() {
        startRound(care, Trajectory.MAX_DEPTH);
        adapting = false;
        trace.forget(1);
    }
}
