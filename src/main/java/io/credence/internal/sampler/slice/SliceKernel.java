package io.credence.internal.sampler.slice;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sampler of a few numbers without gradients. Slice steps along learnt axes find any scale and any tail; where
 * warm-up shows that a fitted Student t is often accepted, most sweeps are independence proposals from it instead.
 */
public final class SliceKernel implements MarkovKernel {
    /** The share of last proposals that are from a t with 2 degrees, which reaches tails that warm-up never saw. */
    private static final double FAR_SHARE = 0.25;

    /** Independence proposals stick where the target's tail is heavier than theirs, so some slice steps remain. */
    private static final double LEAST_SLICE_SHARE = 0.05;

    /** A slice step takes about this many. */
    public static final int SLICE_EVALUATIONS = 6;

    private final Target target;
    private final MetropolisKernel state;
    private final WarmupTrace trace;
    private final Slice[] slices;

    /** The neck of a funnel lies along a coordinate, and an axis that is tilted however little does not enter it. */
    private final double[][] coordinates;

    private final Slice[] alongCoordinates;
    private final double[] trial;
    private double[][] axes;
    private @Nullable Likeness likeness;
    private @Nullable Proposer independence;
    private @Nullable Proposer far;
    private double sliceShare = 1;
    private int proposals = 2;
    private boolean adapting = true;
    private int sweeps;

    /** What its sweeps in warm-up have seen of the target, if that is dear enough to emulate. */
    private final List<Emulator.Rise> rises = new ArrayList<>();

    private final double cost;
    private final boolean dear;
    private boolean noting;

    /** A kernel at a copy of {@code start}, for a target whose evaluation takes roughly this much arithmetic. */
    public SliceKernel(Target density, double[] start, double cost) {
        this.cost = cost;
        dear = cost > Emulator.cost(start.length);
        target = dear ? noted(density) : density;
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

    private Target noted(Target density) {
        return new Target() {
            @Override
            public int dimension() {
                return density.dimension();
            }

            @Override
            public double logDensity(double[] position) {
                double logDensity = density.logDensity(position);
                if (noting && Math.abs(logDensity - state.logDensity()) < Emulator.STEEPEST) {
                    rises.add(new Emulator.Rise(position().clone(), position.clone(), logDensity - state.logDensity()));
                }
                return logDensity;
            }
        };
    }

    /** Its steps come in either order, so that a sweep is reversible, and can itself serve as a proposal. */
    @Override
    public void advance(Rng rng) {
        noting = adapting;
        boolean forward = rng.nextBoolean();
        if (!forward) {
            propose(false, rng);
        }
        if (sliceShare == 1 || rng.nextDouble() < sliceShare) {
            boolean learnt = axes.length == 1 || rng.nextBoolean();
            for (int k = 0; k < axes.length; k++) {
                int axis = forward ? k : axes.length - 1 - k;
                sliceAlong((learnt ? axes : coordinates)[axis], (learnt ? slices : alongCoordinates)[axis], rng);
            }
        }
        if (forward) {
            propose(true, rng);
        }
        noting = false;
        if (adapting) {
            sweeps++;
            trace.add(position(), logDensity());
        }
    }

    private void propose(boolean forward, Rng rng) {
        for (int k = 0; k < proposals && independence != null && far != null; k++) {
            boolean mayGoFar = !adapting && k == (forward ? proposals - 1 : 0);
            state.move(mayGoFar && rng.nextDouble() < FAR_SHARE ? far : independence, rng);
        }
    }

    private void sliceAlong(double[] axis, Slice slice, Rng rng) {
        state.moveTo(trial, slice.along(target, axis, position(), logDensity(), trial, rng));
    }

    @Override
    public void persist(StateCodec codec) {
        state.persist(codec);
    }

    @Override
    public void persistTuning(StateCodec codec) {
        codec.persist(
                        Optional.ofNullable(likeness),
                        () -> Likeness.normal(new double[trial.length], LinearMap.unit(trial.length)),
                        fitted -> fitted.persist(codec))
                .filter(fitted -> codec.restores())
                .ifPresent(this::fit);
        sliceShare = codec.persist(sliceShare);
        proposals = codec.persist(proposals);
        allSlices().forEach(slice -> {
            slice.freeze();
            slice.persistTuning(codec);
        });
    }

    private Stream<Slice> allSlices() {
        return Stream.of(slices, alongCoordinates).flatMap(Arrays::stream);
    }

    @Override
    public double[] position() {
        return state.position();
    }

    @Override
    public void restart(double[] position) {
        state.restart(position);
    }

    /** Copies a position whose log density is known. */
    public void moveTo(double[] position, double logDensity) {
        state.moveTo(position, logDensity);
    }

    public double logDensity() {
        return state.logDensity();
    }

    WarmupTrace trace() {
        return trace;
    }

    /** Those since the oldest state in its trace, and so not on its way up. */
    List<Emulator.Rise> rises() {
        double[] oldest = trace.draws().get(0).position();
        int first = IntStream.range(0, rises.size())
                .filter(k -> Arrays.equals(rises.get(k).from(), oldest))
                .findFirst()
                .orElse(0);
        rises.subList(0, first).clear();
        return rises;
    }

    /** About how many evaluations a sweep now takes. */
    public double evaluations() {
        return sliceShare * axes.length * SLICE_EVALUATIONS + (independence == null ? 0 : proposals);
    }

    boolean isDear() {
        return dear;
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
        fit(Likeness.normal(centre, shape));
    }

    void fit(Likeness fitted) {
        likeness = fitted;
        far = new StudentProposal(fitted.centre(), fitted.shape(), 2);
        axes = fitted.shape().columns(trial.length);
        Arrays.setAll(slices, i -> new Slice(4, Double.MIN_NORMAL));
        independence = fitted.proposer(cost);
        state.clearCounts();
    }

    /** Makes about as many proposals as it takes to have one accepted, and slices the more often that fails. */
    void trustIndependence(double acceptance) {
        proposals = acceptance == 0 ? 2 : (int) Math.min(2 + axes.length, Math.ceil(1 / acceptance));
        sliceShare = Math.max(LEAST_SLICE_SHARE, Math.pow(1 - acceptance, 2 * proposals));
    }

    void freeze() {
        adapting = false;
        trace.forget(1);
        rises.clear();
        allSlices().forEach(Slice::freeze);
    }
}
