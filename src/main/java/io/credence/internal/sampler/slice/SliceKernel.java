package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.internal.sampler.metropolis.StudentProposal;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sampler of a few numbers without gradients. Slice steps along learnt axes find any scale and any tail; where
 * warm-up shows that a fitted Student t is often accepted, most sweeps are independence proposals from it instead.
 */
public final class SliceKernel implements MarkovKernel {
    /** The share of second proposals that are from a t with 2 degrees, which reaches tails that warm-up never saw. */
    private static final double FAR_SHARE = 0.25;

    private final Target target;
    private final MetropolisKernel state;
    private final WarmupTrace trace;
    private final Slice[] slices;

    /** The neck of a funnel lies along a coordinate, and an axis that is tilted however little does not enter it. */
    private final double[][] coordinates;

    private final Slice[] alongCoordinates;
    private final double[] trial;
    private double[][] axes;
    private @Nullable Proposer independence;
    private @Nullable Proposer far;
    private double sliceShare = 1;
    private double leastSliceShare = 0.05;
    private boolean adapting = true;
    private int sweeps;

    /** A kernel at a copy of {@code start}. */
    public SliceKernel(Target target, double[] start) {
        this.target = target;
        state = new MetropolisKernel(target, (from, candidate, rng) -> {}, start);
        trace = new WarmupTrace(start.length);
        trial = new double[start.length];
        coordinates = Rows.identity(start.length);
        alongCoordinates = new Slice[start.length];
        Arrays.setAll(alongCoordinates, i -> new Slice(1, Double.MIN_NORMAL));
        axes = coordinates;
        slices = new Slice[start.length];
        Arrays.setAll(slices, i -> new Slice(1, Double.MIN_NORMAL));
    }

    @Override
    public void advance(Rng rng) {
        if (sliceShare == 1 || rng.nextDouble() < sliceShare) {
            boolean learnt = axes.length == 1 || rng.nextBoolean();
            for (int axis = 0; axis < axes.length; axis++) {
                sliceAlong((learnt ? axes : coordinates)[axis], (learnt ? slices : alongCoordinates)[axis], rng);
            }
        }
        if (independence != null && far != null) {
            state.move(independence, rng);
            state.move(!adapting && rng.nextDouble() < FAR_SHARE ? far : independence, rng);
        }
        if (adapting) {
            sweeps++;
            trace.add(position(), logDensity());
        }
    }

    private void sliceAlong(double[] axis, Slice slice, Rng rng) {
        double distance = slice.begin(0, logDensity(), rng);
        double logDensity;
        do {
            System.arraycopy(position(), 0, trial, 0, trial.length);
            Blocks.addScaled(axis, distance, trial);
            logDensity = target.logDensity(trial);
            distance = slice.observe(logDensity, rng);
        } while (!slice.isDone());
        if (distance != 0) {
            state.moveTo(trial, logDensity);
        }
    }

    @Override
    public void persist(StateCodec codec) {
        state.persist(codec);
    }

    @Override
    public double[] position() {
        return state.position();
    }

    @Override
    public void restart(double[] position) {
        state.restart(position);
    }

    /** For a target that changes between sweeps, and so reaches further into the proposal's tails. */
    public void sliceOften() {
        leastSliceShare = 0.25;
    }

    /** Copies a position whose log density is known. */
    public void moveTo(double[] position, double logDensity) {
        state.moveTo(position, logDensity);
    }

    private double logDensity() {
        return state.logDensity();
    }

    WarmupTrace trace() {
        return trace;
    }

    int sweeps() {
        return sweeps;
    }

    /** The share of independence proposals accepted since the last fit; 0 if there were none. */
    double independenceAcceptance() {
        return state.acceptanceRate() > 0 ? state.acceptanceRate() : 0;
    }

    /** Takes its axes and its independence proposals from a normal. */
    public void fit(double[] centre, LinearMap shape) {
        fit(centre, shape, new StudentProposal(centre, shape));
    }

    void fit(double[] centre, LinearMap shape, Proposer proposal) {
        far = new StudentProposal(centre, shape, 2);
        axes = shape.columns(trial.length);
        Arrays.setAll(slices, i -> new Slice(4, Double.MIN_NORMAL));
        independence = proposal;
        state.clearCounts();
    }

    /**
     * Independence proposals stick where the target's tail is heavier than the proposal's, so some slice steps always
     * remain.
     */
    void trustIndependence(double acceptance) {
        sliceShare = acceptance > 0.5 ? leastSliceShare : acceptance > 0.25 ? 0.25 : 1;
    }

    void freeze() {
        adapting = false;
        trace.forget(1);
        Stream.of(slices, alongCoordinates).flatMap(Arrays::stream).forEach(Slice::freeze);
    }
}
