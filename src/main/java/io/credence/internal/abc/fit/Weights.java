package io.credence.internal.abc.fit;

import io.credence.internal.kernel.Reductions;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** Arithmetic on weighted points, which are the rows of an array. */
public final class Weights {
    private Weights() {}

    public static double[] equal(int count) {
        double[] weights = new double[count];
        Arrays.fill(weights, 1.0 / count);
        return weights;
    }

    /** Scaled to sum to 1. */
    public static double[] normalised(double[] weights) {
        double total = Reductions.sum(weights);
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    /** How many equally weighted points would give a mean as well (Kish). */
    public static double effectiveSize(double[] weights) {
        double total = Reductions.sum(weights);
        return total * total / Reductions.dot(weights, weights);
    }

    /** With the largest cut down until they are worth a fifth of their number, so that no few points decide a fit. */
    public static double[] tamed(double[] weights) {
        double[] tamed = weights;
        for (int halvings = 0; halvings < 60 && effectiveSize(tamed) < weights.length / 5.0; halvings++) {
            double cap = Arrays.stream(tamed).max().orElseThrow() / 2;
            tamed = Arrays.stream(tamed).map(weight -> Math.min(weight, cap)).toArray();
        }
        return normalised(tamed);
    }

    public static double[] column(double[][] points, int index) {
        return Arrays.stream(points).mapToDouble(point -> point[index]).toArray();
    }

    /** The mean of the points, for weights that sum to 1. It is exact for a constant. */
    static double[] mean(double[][] points, double[] weights) {
        double[] shift = new double[points[0].length];
        for (int i = 0; i < points.length; i++) {
            for (int j = 0; j < shift.length; j++) {
                shift[j] += weights[i] * (points[i][j] - points[0][j]);
            }
        }
        Arrays.setAll(shift, j -> points[0][j] + shift[j]);
        return shift;
    }

    /** The covariance of the first coordinates about a mean, for weights that sum to 1. */
    static DMatrixRMaj covariance(double[][] points, double[] weights, double[] mean, int size) {
        DMatrixRMaj centred = new DMatrixRMaj(size, points.length);
        for (int i = 0; i < points.length; i++) {
            double root = Math.sqrt(weights[i]);
            for (int j = 0; j < size; j++) {
                centred.unsafe_set(j, i, root * (points[i][j] - mean[j]));
            }
        }
        DMatrixRMaj covariance = new DMatrixRMaj(size, size);
        CommonOps_DDRM.multOuter(centred, covariance);
        return covariance;
    }
}
