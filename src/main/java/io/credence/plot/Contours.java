package io.credence.plot;

import io.credence.plot.Layer.Points;
import io.credence.posterior.Interval;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Level lines of a density of two numbers. */
final class Contours {
    private static final int GRID = 80;

    private Contours() {}

    /** The lines around the regions that hold these shares of the mass in view, by marching triangles. */
    static Points of(DoubleBinaryOperator logDensity, Interval xs, Interval ys, double... masses) {
        int side = GRID + 1;
        double[] x = IntStream.range(0, side * side)
                .mapToDouble(k -> xs.lower() + xs.width() * (k % side) / GRID)
                .toArray();
        double[] y = IntStream.range(0, side * side)
                .map(k -> k / side)
                .mapToDouble(row -> ys.lower() + ys.width() * row / GRID)
                .toArray();
        double[] logs = IntStream.range(0, x.length)
                .mapToDouble(k -> logDensity.applyAsDouble(x[k], y[k]))
                .toArray();
        double highest = Arrays.stream(logs).filter(Double::isFinite).max().orElse(0);
        double[] z = Arrays.stream(logs)
                .map(log -> Double.isFinite(log) ? Math.max(-700, log - highest) : -700)
                .toArray();
        DoubleStream.Builder lineX = DoubleStream.builder();
        DoubleStream.Builder lineY = DoubleStream.builder();
        for (double mass : masses) {
            double level = levelHolding(z, mass);
            for (int k = 0; k + side + 1 < z.length; k++) {
                for (int third : k % side == GRID ? new int[0] : new int[] {k + 1, k + side}) {
                    int[] corners = {k, third, k + side + 1, k};
                    boolean crossed = false;
                    for (int edge = 0; edge < 3; edge++) {
                        int a = corners[edge];
                        int b = corners[edge + 1];
                        if ((z[a] < level) != (z[b] < level)) {
                            double share = (level - z[a]) / (z[b] - z[a]);
                            lineX.add(x[a] + share * (x[b] - x[a]));
                            lineY.add(y[a] + share * (y[b] - y[a]));
                            crossed = true;
                        }
                    }
                    if (crossed) {
                        lineX.add(x[k]);
                        lineY.add(Double.NaN);
                    }
                }
            }
        }
        return new Points(lineX.build().toArray(), lineY.build().toArray());
    }

    private static double levelHolding(double[] logDensities, double mass) {
        double[] sorted = Arrays.stream(logDensities).sorted().toArray();
        double outside = (1 - mass) * Arrays.stream(sorted).map(Math::exp).sum();
        int i = 0;
        for (double below = 0; i < sorted.length - 1 && below < outside; i++) {
            below += Math.exp(sorted[i]);
        }
        return sorted[i];
    }
}
