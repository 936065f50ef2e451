package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;

/**
 * Tells whether an observation lies in a gap among the simulations, which a network that had few to learn from may have
 * smoothed over. Plain data.
 *
 * @param points some simulations' features, in units of their sds
 * @param reach the largest squared distance from one of them to its nearest
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Gaps(double[][] points, double[] sds, double reach) {
    private static final int MOST_POINTS = 1_000;
    private static final double TIMES_AS_FAR = 4;

    static Gaps of(Examples examples) {
        double[][] rows = Examples.rows(examples.spread(), Examples.spaced(examples.all(), MOST_POINTS));
        double[] sds = Cloud.sds(examples.spread());
        double[][] points = Arrays.stream(rows).map(row -> scaled(row, sds)).toArray(double[][]::new);
        return new Gaps(
                points,
                sds,
                Arrays.stream(points)
                        .mapToDouble(point -> nearest(points, point))
                        .max()
                        .orElseThrow());
    }

    boolean hold(double[] features) {
        return nearest(points, scaled(features, sds)) > TIMES_AS_FAR * TIMES_AS_FAR * reach;
    }

    private static double[] scaled(double[] features, double[] sds) {
        double[] point = new double[features.length];
        Blocks.divide(features, sds, point);
        return point;
    }

    /** The squared distance to the nearest point but itself. */
    private static double nearest(double[][] points, double[] point) {
        double[] gap = new double[point.length];
        double least = Double.POSITIVE_INFINITY;
        for (double[] other : points) {
            Blocks.subtract(other, point, gap);
            least = other == point ? least : Math.min(least, Reductions.dot(gap, gap));
        }
        return least;
    }
}
