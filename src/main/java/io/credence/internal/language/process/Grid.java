package io.credence.internal.language.process;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;

/**
 * How a process is read at a point: by a quintic through the six nearest knots of a lattice along each axis or, with no
 * spacings, from a knot at that very point.
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Grid(double[] spacings) {
    static final Grid NONE = new Grid(new double[0]);

    /** With more coordinates, a point would read over a thousand knots. */
    static final int MOST_AXES = 3;

    private static final int ORDER = 6;

    /** The knots that one point reads, and their weights. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Stencil(double[][] knots, double[] weights) {}

    /** Spacings keep four binary digits, so that their multiples are exact and print briefly. */
    static Grid ofAbout(double[] spacings) {
        return new Grid(Arrays.stream(spacings)
                .map(spacing -> {
                    double unit = Math.scalb(1.0, Math.getExponent(spacing) - 3);
                    return unit * Math.floor(spacing / unit);
                })
                .toArray());
    }

    boolean isNone() {
        return spacings.length == 0;
    }

    /** The next finer along one axis. */
    Grid finer(int axis) {
        double[] finer = spacings.clone();
        finer[axis] *= 0.9;
        return ofAbout(finer);
    }

    double cellVolume() {
        return Arrays.stream(spacings).reduce(1, (a, b) -> a * b);
    }

    /** How many knots a point reads. */
    int width() {
        return (int) Math.round(Math.pow(ORDER, spacings.length));
    }

    Stencil at(double[] point) {
        double[][] knots = new double[width()][];
        double[] weights = new double[knots.length];
        for (int k = 0; k < knots.length; k++) {
            knots[k] = point.clone();
            weights[k] = 1;
            for (int axis = 0, rest = k; axis < spacings.length; axis++, rest /= ORDER) {
                double place = point[axis] / spacings[axis];
                double first = Math.floor(place) + 1 - ORDER / 2.0;
                knots[k][axis] = (first + rest % ORDER) * spacings[axis];
                weights[k] *= lagrange(rest % ORDER, place - first);
            }
        }
        return new Stencil(knots, weights);
    }

    private static double lagrange(int node, double place) {
        double weight = 1;
        for (int other = 0; other < ORDER; other++) {
            weight *= other == node ? 1 : (place - other) / (node - other);
        }
        return weight;
    }

    /** The variance of the difference between a process of variance 1 and its reading. */
    double error(double[] point, Kernel kernel, double[] lengths) {
        Stencil stencil = at(point);
        double[] weights = stencil.weights;
        Kernel.Correlations correlations = kernel.new Correlations(weights.length);
        double[] row = new double[weights.length];
        double variance = 1;
        for (int i = 0; i < weights.length; i++) {
            correlations.of(stencil.knots[i], i, lengths, row);
            variance += weights[i] * (weights[i] + 2 * Reductions.dot(weights, row, i));
            correlations.set(i, stencil.knots[i]);
        }
        correlations.of(point, weights.length, lengths, row);
        variance -= 2 * Reductions.dot(weights, row);
        return Math.max(0, variance);
    }
}
