package io.credence.internal.problem.gaussian;

import io.credence.internal.numeric.memory.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * Sets a Gaussian block's colouring for any value of the parameters that shape it, without a factorisation: its changes
 * along each axis from an anchor are added up. The more data there are, the dearer a factor is, but the less those
 * parameters stray, and so the better this serves.
 */
public final class Interpolation {

    /** Each side's knots, in units of a log or a logit. */
    private static final double[] KNOTS = {0, 0.15, 0.4, 0.8, 1.4};

    private final Colouring colouring;

    private final double[] anchor;

    /** Each is found when it is first needed. */
    private final List<Lazy<Colouring.Copy>> atKnots = new ArrayList<>();

    private final Colouring.Copy[] parts;
    private final double[] weights;
    private int count;

    /** {@code solves} sets the colouring exactly for a position, if it can. It is now set for the anchor. */
    public Interpolation(Colouring colouring, double[] anchor, Predicate<double[]> solves) {
        this.colouring = colouring;

        this.anchor = anchor.clone();
        Colouring.Copy atAnchor = colouring.copy();
        for (int side = 0; side < 2 * anchor.length; side++) {
            for (double knot : KNOTS) {
                double[] position = anchor.clone();
                position[side / 2] += side % 2 == 0 ? knot : -knot;
                atKnots.add(Lazy.of(() -> solves.test(position) ? colouring.copy() : atAnchor));
            }
        }
        this.parts = new Colouring.Copy[1 + 2 * anchor.length];
        this.weights = new double[parts.length];
        Arrays.fill(parts, atAnchor);
    }

    /** Roughly the arithmetic in one use, for a factor with so many entries. */
    public static double cost(int entries, int axes) {
        return (1.0 + axes) * entries;
    }

    public double[] anchor() {
        return anchor.clone();
    }

    public boolean covers(double[] position) {
        for (int axis = 0; axis < anchor.length; axis++) {
            if (!(Math.abs(position[axis] - anchor[axis]) <= KNOTS[KNOTS.length - 1])) {
                return false;
            }
        }
        return true;
    }

    /** Sets the colouring for a position that it covers, and returns the log of its volume. */
    public double moveTo(double[] position) {
        weights[0] = 1;
        count = 1;
        for (int axis = 0; axis < anchor.length; axis++) {
            double offset = position[axis] - anchor[axis];
            double distance = Math.abs(offset);
            int outer = 1;
            while (KNOTS[outer] < distance) {
                outer++;
            }
            double share = (distance - KNOTS[outer - 1]) / (KNOTS[outer] - KNOTS[outer - 1]);
            int side = 2 * axis + (offset < 0 ? 1 : 0);
            add(side, outer, share);
            add(side, outer - 1, 1 - share);
        }
        colouring.blend(parts, weights, count);
        return colouring.logVolume();
    }

    private void add(int side, int knot, double weight) {
        if (knot > 0 && weight > 0) {
            weights[0] -= weight;
            parts[count] = atKnots.get(side * KNOTS.length + knot).get();
            weights[count++] = weight;
        }
    }
}
