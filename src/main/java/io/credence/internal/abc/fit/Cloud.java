package io.credence.internal.abc.fit;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The columns and moments of weighted points, which are the rows of an array. */
public final class Cloud {
    private Cloud() {}

    public static double[] column(double[][] points, int index) {
        return Arrays.stream(points).mapToDouble(point -> point[index]).toArray();
    }

    /** It is exactly 0 for a constant. */
    public static double variance(double[] values) {
        double mean = values[0]
                + Arrays.stream(values).map(value -> value - values[0]).sum() / values.length;
        return Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum()
                / values.length;
    }

    public static double[] sds(double[][] points) {
        return IntStream.range(0, points[0].length)
                .mapToDouble(j -> Math.sqrt(variance(column(points, j))))
                .toArray();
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

    static double variance(double[][] points, double[] weights, double[] mean, int j) {
        double total = 0;
        for (int i = 0; i < points.length; i++) {
            total += weights[i] * (points[i][j] - mean[j]) * (points[i][j] - mean[j]);
        }
        return total;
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
