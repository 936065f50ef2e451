package io.credence.internal.abc.encoding;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Forward selection of the features that predict the parameters. Each of the others only adds noise to a network. */
final class Selection {
    /** In log likelihood, what a feature must gain for each parameter, and besides. Noise gains ½ for each. */
    private static final double GAIN_OF_EACH = 1;

    private static final double LEAST_GAIN = 6;

    private Selection() {}

    /** In ascending order. */
    static int[] of(double[][] features, double[][] parameters) {
        double[][] unused = centredColumns(features);
        double[][] residuals = centredColumns(parameters);
        double[] negligible = Arrays.stream(unused)
                .mapToDouble(column -> 1e-10 * Reductions.dot(column, column))
                .toArray();
        IntStream.Builder chosen = IntStream.builder();
        while (true) {
            double[] gains = new double[unused.length];
            Arrays.setAll(
                    gains, j -> Reductions.dot(unused[j], unused[j]) > negligible[j] ? gain(unused[j], residuals) : 0);
            int best = IntStream.range(0, gains.length)
                    .boxed()
                    .max(Comparator.comparingDouble(j -> gains[j]))
                    .orElseThrow();
            if (!(gains[best] > LEAST_GAIN + GAIN_OF_EACH * residuals.length)) {
                return chosen.build().sorted().toArray();
            }
            chosen.add(best);
            double[] axis = Rows.scaled(1 / Math.sqrt(Reductions.dot(unused[best], unused[best])), unused[best]);
            for (double[][] columns : new double[][][] {unused, residuals}) {
                Arrays.stream(columns).forEach(column -> Blocks.addScaled(axis, -Reductions.dot(axis, column), column));
            }
        }
    }

    private static double gain(double[] feature, double[][] residuals) {
        double gain = 0;
        for (double[] residual : residuals) {
            double explained = Math.pow(Reductions.dot(feature, residual), 2)
                    / Reductions.dot(feature, feature)
                    / Reductions.dot(residual, residual);
            gain -= explained > 0 ? feature.length * Math.log1p(-Math.min(explained, 1 - 1e-12)) / 2 : 0;
        }
        return gain;
    }

    private static double[][] centredColumns(double[][] rows) {
        double[][] copy = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
        Rows.centre(copy);
        return Rows.transpose(copy);
    }
}
