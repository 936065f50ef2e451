package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;

/**
 * One number's slice update, by stepping out and shrinking (Neal 2003). It is fed one density at a time, so that many
 * can run side by side on one evaluation of their terms.
 */
public final class Slice {
    private static final int MOST_STEPS_OUT = 64;
    private static final int MOST_SHRINKS = 200;
    private static final int HURRIED_STEPS_OUT = 4;
    private static final int HURRIED_SHRINKS = 7;
    private static final double WIDEST = 1e150;

    /** An interval this many mean jumps wide, about 4 sd for a normal, needs the fewest evaluations. */
    private static final double JUMPS_IN_WIDTH = 3.5;

    private enum Phase {
        LEFT,
        RIGHT,
        SHRINK,
        DONE
    }

    private final double narrowest;
    private double width;
    private int lessons;
    private boolean frozen;
    private boolean hurried;

    private Phase phase = Phase.DONE;
    private double start;
    private double level;
    private double left;
    private double right;
    private double trial;
    private int stepsLeft;
    private int stepsRight;
    private int shrinks;

    public Slice(double width, double narrowest) {
        this.width = Math.max(width, narrowest);
        this.narrowest = narrowest;
    }

    /** Starts an update from x, and returns the first place whose density it needs. */
    public double begin(double x, double logDensity, Rng rng) {
        start = x;
        level = logDensity - rng.nextExponential();
        left = x - width * rng.nextDouble();
        right = left + width;
        int steps = hurried ? HURRIED_STEPS_OUT : MOST_STEPS_OUT;
        stepsLeft = (int) (steps * rng.nextDouble());
        stepsRight = steps - 1 - stepsLeft;
        shrinks = 0;
        phase = Phase.LEFT;
        return nextTrial(rng);
    }

    /** Takes the density at the place last returned. Returns the next place, or the new value once done. */
    public double observe(double logDensity, Rng rng) {
        boolean inside = logDensity > level;
        if (phase == Phase.LEFT) {
            left -= inside ? width : 0;
            stepsLeft = inside ? stepsLeft - 1 : 0;
        } else if (phase == Phase.RIGHT) {
            right += inside ? width : 0;
            stepsRight = inside ? stepsRight - 1 : 0;
        } else if (inside || ++shrinks == (hurried ? HURRIED_SHRINKS : MOST_SHRINKS)) {
            return finish(inside ? trial : start);
        } else if (trial < start) {
            left = trial;
        } else {
            right = trial;
        }
        return nextTrial(rng);
    }

    /** A whole update of one coordinate, in place. False, with no change, if the position has zero density. */
    public boolean update(Target target, double[] position, int coordinate, Rng rng) {
        double logDensity = target.logDensity(position);
        if (logDensity == Double.NEGATIVE_INFINITY) {
            return false;
        }
        position[coordinate] = begin(position[coordinate], logDensity, rng);
        while (!isDone()) {
            position[coordinate] = observe(target.logDensity(position), rng);
        }
        return true;
    }

    /** A whole update along a direction. It writes the new position to {@code out}, and returns the density there. */
    double along(Target target, double[] direction, double[] from, double logDensity, double[] out, Rng rng) {
        double distance = begin(0, logDensity, rng);
        double reached;
        do {
            System.arraycopy(from, 0, out, 0, out.length);
            Blocks.addScaled(direction, distance, out);
            reached = target.logDensity(out);
            distance = observe(reached, rng);
        } while (!isDone());
        if (distance == 0) {
            System.arraycopy(from, 0, out, 0, out.length);
        }
        return distance == 0 ? logDensity : reached;
    }

    public boolean isDone() {
        return phase == Phase.DONE;
    }

    public void freeze() {
        frozen = true;
    }

    public void persistTuning(StateCodec codec) {
        width = codec.persist(width);
    }

    /**
     * Keeps every update short, for when thousands wait on the slowest. One that is cut short stays put, which is
     * exact.
     */
    public void hurry() {
        hurried = true;
    }

    private double nextTrial(Rng rng) {
        phase = stepsLeft > 0 ? Phase.LEFT : stepsRight > 0 ? Phase.RIGHT : Phase.SHRINK;
        trial = phase == Phase.LEFT ? left : phase == Phase.RIGHT ? right : left + (right - left) * rng.nextDouble();
        return trial;
    }

    private double finish(double value) {
        phase = Phase.DONE;
        if (!frozen && value != start) {
            // A geometric mean forgets a scale that was wrong by many orders as quickly as one that was nearly right.
            double rate = Math.max(0.1, 2.0 / (2 + lessons++));
            double wanted = 1.5 * JUMPS_IN_WIDTH * Math.abs(value - start);
            width = Math.min(
                    WIDEST, Math.max(narrowest, width * Math.pow(wanted / width, wanted > 16 * width ? 1 : rate)));
        }
        return value;
    }
}
