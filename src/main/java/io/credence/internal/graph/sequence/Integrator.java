package io.credence.internal.graph.sequence;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves an ode in steps of adaptive length. They are explicit until a trial shows that an implicit one can be far
 * longer, which is what stiffness means, and again once it cannot. Written here because the integrators of
 * commons-math3 allocate on each step, throw on failure, and are all explicit or unfit for stiff systems.
 */
final class Integrator {
    enum Status {
        SOLVED,
        EXHAUSTED,
        UNBOUNDED
    }

    static final int MOST_STEPS = 20_000;

    /** A jump in the rate is crossed, whatever the error, by a step this share of the time gone. */
    private static final double SMALLEST_STEP = 1e-13;

    /** The same at the start, as a share of the span. */
    private static final double SMALLEST_FIRST_STEP = 1e-20;

    private static final double LARGEST_STEP = 0.1;

    /** An implicit step costs about as much as this many explicit ones. */
    private static final double IMPLICIT_COST = 6;

    private static final int STEPS_BETWEEN_TRIALS = 50;

    /** A larger system stays explicit: factorising its Jacobian even once would take longer than the whole solution. */
    private static final int LARGEST_IMPLICIT = 1_000;

    private final Rate rate;
    private final double[] stops;
    private final Stride stride;
    private final DormandPrince explicit;
    private @Nullable KennedyCarpenter implicit;
    private int steps;
    private int firstRow;

    /**
     * The first {@code stateSize} of {@code size} elements are the state; each further block is one sensitivity. No
     * step crosses one of the {@code stops}, which are in order.
     */
    Integrator(Rate rate, int stateSize, int size, double tolerance, double[] stops) {
        this.stops = stops;
        this.rate = rate;
        this.stride = new Stride(stateSize, size, tolerance);
        this.explicit = new DormandPrince(rate, stride);
    }

    /** How far the last solution got. */
    double time() {
        return stride.time;
    }

    /** How much of {@link #MOST_STEPS} the last solution spent. */
    int steps() {
        return steps;
    }

    /** Writes the solution at each time to {@code out}, from a row on. {@code clock} is the start, then the times. */
    Status solve(double[] initial, double[] clock, double[] out, int firstRow) {
        stride.begin(clock[0], initial, rate);
        this.firstRow = firstRow;
        return advance(clock, out);
    }

    private Status advance(double[] clock, double[] out) {
        double end = clock[clock.length - 1];
        double span = end - clock[0];
        double proposed = 0.01 * span;
        // The explicit step that was given up, while implicit ones are taken; otherwise 0.
        double givenUp = 0;
        boolean rejected = false;
        int due = recordArrivals(clock, 1, out);
        for (steps = 0; due < clock.length; ) {
            if (steps == MOST_STEPS) {
                return Status.EXHAUSTED;
            }
            double time = stride.time;
            double smallest = Math.max(
                    Math.max(SMALLEST_STEP * (time - clock[0]), SMALLEST_FIRST_STEP * span), 4 * Math.ulp(time));
            proposed = Math.max(smallest, Math.min(LARGEST_STEP * span, proposed));
            if (proposed <= Math.max(smallest, givenUp)) {
                givenUp = 0;
            } else if (givenUp == 0
                    && isWorthTrial(proposed, end)
                    && implicit().attempt(IMPLICIT_COST * proposed) <= 1) {
                givenUp = proposed;
                proposed *= IMPLICIT_COST;
            }
            boolean stiff = givenUp > 0;
            // No polynomial follows a stiff solution through a long step, so implicit steps stop at each time.
            double stop = Math.min(stiff ? clock[due] : end, stopAfter(time));
            double reached = Math.min(stop, time + proposed);
            double h = reached - time;
            double error = stiff ? implicit().attempt(h) : explicit.attempt(h);
            boolean forced = proposed <= smallest;
            if (forced && Double.isNaN(error)) {
                return Status.UNBOUNDED;
            }
            boolean accepted = error <= 1 || forced;
            boolean cutShort = accepted && reached == stop;
            if (accepted) {
                for (; clock[due] < reached; due++) {
                    explicit.interpolate((clock[due] - time) / h, h, out, offsetOf(due));
                }
                stride.accept(reached);
                due = recordArrivals(clock, due, out);
            }
            if (!cutShort) {
                double factor = Double.isNaN(error) ? 0 : 0.9 * Math.pow(error, stiff ? -0.25 : -0.2);
                proposed = h * Math.max(0.2, Math.min(rejected ? 1 : 5, factor));
                steps++;
            }
            rejected = !accepted;
        }
        return Status.SOLVED;
    }

    /** Writes the state for each time that is now, and returns the place of the next one. */
    private int recordArrivals(double[] clock, int from, double[] out) {
        int due = from;
        for (; due < clock.length && clock[due] == stride.time; due++) {
            System.arraycopy(stride.y, 0, out, offsetOf(due), stride.y.length);
        }
        return due;
    }

    private int offsetOf(int due) {
        return (firstRow + due - 1) * stride.y.length;
    }

    private double stopAfter(double time) {
        int found = Arrays.binarySearch(stops, Math.nextUp(time));
        int next = found < 0 ? -found - 1 : found;
        return next < stops.length ? stops[next] : Double.POSITIVE_INFINITY;
    }

    private boolean isWorthTrial(double h, double end) {
        int interval = Math.max(STEPS_BETWEEN_TRIALS, stride.stateSize);
        return steps % interval == interval - 1
                && end - stride.time > 2 * interval * h
                && stride.stateSize <= LARGEST_IMPLICIT;
    }

    private KennedyCarpenter implicit() {
        if (implicit == null) {
            implicit = new KennedyCarpenter(rate, stride);
        }
        return implicit;
    }
}
