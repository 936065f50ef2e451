package io.credence.internal.abc.encoding;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The leading principal components of standardised columns. They never see the parameters, so simulations that are held
 * out later are as new to them as the observation is.
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Components(double[] mean, double[] sds, double[][] axes) {
    /** Hides what is left where the components are all there is. */
    private static final double ROUNDING = 1e-10;

    private static final int ITERATIONS = 5;

    /** By subspace iteration. The rows are overwritten. */
    static Components fit(double[][] rows, int count, Rng rng) {
        double[] mean = Rows.centre(rows);
        double[] sds = Arrays.stream(Rows.meanSquares(rows)).map(Math::sqrt).toArray();
        Arrays.stream(rows).forEach(row -> Blocks.divide(row, sds, row));
        double[][] columns = Rows.transpose(rows);
        double[][] axes = new double[Math.min(count, mean.length)][mean.length];
        Arrays.stream(axes).forEach(rng::fillGaussian);
        for (int i = 0; i < ITERATIONS && axes.length > 0; i++) {
            axes = orthonormal(Rows.product(Rows.product(axes, columns), rows));
        }
        return new Components(mean, sds, axes);
    }

    /** Without those that the earlier ones span. */
    private static double[][] orthonormal(double[][] vectors) {
        List<double[]> basis = new ArrayList<>();
        for (double[] vector : vectors) {
            double before = Reductions.dot(vector, vector);
            basis.forEach(axis -> Blocks.addScaled(axis, -Reductions.dot(axis, vector), vector));
            double after = Reductions.dot(vector, vector);
            if (after > 1e-20 * before) {
                basis.add(Rows.scaled(1 / Math.sqrt(after), vector));
            }
        }
        return basis.toArray(double[][]::new);
    }

    /** The components, and then the size of what they leave, which is that of the noise. */
    DoubleStream of(double[] row) {
        double[] rest = new double[mean.length];
        Blocks.subtract(row, mean, rest);
        Blocks.divide(rest, sds, rest);
        double[] values = new double[axes.length + 1];
        for (int k = 0; k < axes.length; k++) {
            values[k] = Reductions.dot(axes[k], rest);
            Blocks.addScaled(axes[k], -values[k], rest);
        }
        values[axes.length] = Math.sqrt(Reductions.dot(rest, rest) + ROUNDING);
        return Arrays.stream(values);
    }
}
