package io.credence.internal.step.nuts;

import io.credence.internal.step.Cargo;
import io.credence.internal.step.StepSize;
import io.credence.internal.step.Target;
import io.credence.internal.step.Walker;
import io.credence.internal.step.WarmupTrace;
import io.credence.internal.step.linear.LinearMap;
import io.credence.internal.step.metropolis.MetropolisWalker;
import io.credence.internal.step.metropolis.StudentProposal;
import io.credence.random.Rng;
import org.jspecify.annotations.Nullable;

/**
 * One chain of NUTS, tuned by {@link NutsTuning}. Where warm-up finds the target close to a normal, most sweeps are
 * leaps instead: independence proposals, which cost one density and no gradient.
 */
public final class NutsWalker implements Walker {
    private final Target target;
    private final Trajectory trajectory;
    private final Waypoint state;
    private final WarmupTrace trace;
    private final StepSize stepSize = new StepSize();
    private @Nullable MetropolisWalker leaper;
    private int leapsPerSweep;
    private double trajectoryShare = 1;
    private boolean gradientIsStale;
    private boolean adapting = true;
    private boolean stepSizeIsUnknown = true;
    private double soughtAcceptance = NutsTuning.DEFAULT_ACCEPTANCE;
    private int depthLimit = Trajectory.MAX_DEPTH;
    private boolean diverged;
    private long evaluations;
    private long sweeps;
    private long divergences;
    private long depthLimitHits;

    /** A walker at a copy of {@code start}, where the density and its gradient must be finite. */
    public NutsWalker(Target target, double[] start) {
        this.target = target;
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
    }

    @Override
    public void advance(Rng rng) {
        sweeps++;
        diverged = false;
        if (leaper != null) {
            leap(leaper, rng);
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
            stepSize.update(trajectory.acceptance(), soughtAcceptance);
            trace.add(state.position, state.gradient, state.logDensity);
        }
    }

    private void leap(MetropolisWalker by, Rng rng) {
        by.moveTo(state.position, state.logDensity);
        for (int i = 0; i < leapsPerSweep; i++) {
            by.advance(rng);
        }
        evaluations += leapsPerSweep;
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
    public void carry(Cargo cargo) {
        cargo.carry(state.position);
        cargo.carry(state.gradient);
        state.logDensity = cargo.carry(state.logDensity);
        gradientIsStale = cargo.carry(gradientIsStale);
        stepSizeIsUnknown = cargo.carry(stepSizeIsUnknown);
        evaluations = cargo.carry(evaluations);
        sweeps = cargo.carry(sweeps);
        divergences = cargo.carry(divergences);
        depthLimitHits = cargo.carry(depthLimitHits);
        stepSize.carry(cargo);
        trajectory.carry(cargo);
        if (leaper != null) {
            leaper.carry(cargo);
        }
    }

    @Override
    public double[] position() {
        return state.position;
    }

    @Override
    public void restart(double[] position) {
        System.arraycopy(position, 0, state.position, 0, position.length);
        evaluate();
    }

    /** Whether the last sweep ended in a divergence. */
    public boolean diverged() {
        return diverged;
    }

    /** The divergent sweeps since the round began, or the walker was frozen. */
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
    boolean leaps() {
        return leaper != null;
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

    void startLeaping(double[] centre, LinearMap shape) {
        leaper = new MetropolisWalker(target, new StudentProposal(centre, shape), state.position);
        leapsPerSweep = 2;
        evaluations++;
    }

    double leapAcceptance() {
        return leaper == null ? 0 : leaper.acceptanceRate();
    }

    void keepLeaping(int perSweep, double shareOfTrajectories) {
        leapsPerSweep = perSweep;
        trajectoryShare = shareOfTrajectories;
    }

    void allowParts() {
        trajectory.allowParts();
    }

    void stopLeaping() {
        leaper = null;
    }

    void startRound(double acceptance, int depth) {
        adapting = true;
        soughtAcceptance = acceptance;
        depthLimit = depth;
        sweeps = 0;
        divergences = 0;
        depthLimitHits = 0;
    }

    void freeze() {
        startRound(soughtAcceptance, Trajectory.MAX_DEPTH);
        adapting = false;
        trace.forget(1);
    }
}
