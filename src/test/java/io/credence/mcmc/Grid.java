package io.credence.mcmc;

import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A posterior of one number by the midpoint rule, from a log density in plain Java. */
final class Grid {
    private final double[] points;
    private final double[] weights;
    private final double logIntegral;

    Grid(double from, double to, int count, DoubleUnaryOperator logDensity) {
        double step = (to - from) / count;
        points = IntStream.range(0, count)
                .mapToDouble(i -> from + (i + 0.5) * step)
                .toArray();
        double[] logs = Arrays.stream(points).map(logDensity).toArray();
        double highest = Arrays.stream(logs).max().orElseThrow();
        double total = Arrays.stream(logs).map(log -> Math.exp(log - highest)).sum();
        weights =
                Arrays.stream(logs).map(log -> Math.exp(log - highest) / total).toArray();
        logIntegral = highest + Math.log(total * step);
    }

    static double logNormal(double x, double mean, double sd) {
        return -Math.pow((x - mean) / sd, 2) / 2 - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    /** Values that look normal, with exactly this mean and sd. */
    static double[] data(int count, double mean, double sd) {
        var standard = new org.apache.commons.math3.distribution.NormalDistribution();
        double[] z = IntStream.range(0, count)
                .mapToDouble(i -> standard.inverseCumulativeProbability((i + 0.5) / count))
                .toArray();
        double spread = Math.sqrt(Arrays.stream(z).map(x -> x * x).average().orElseThrow());
        return Arrays.stream(z).map(x -> mean + sd * x / spread).toArray();
    }

    double mean(DoubleUnaryOperator function) {
        return IntStream.range(0, points.length)
                .mapToDouble(i -> weights[i] == 0 ? 0 : weights[i] * function.applyAsDouble(points[i]))
                .sum();
    }

    double probability(DoublePredicate event) {
        return mean(x -> event.test(x) ? 1 : 0);
    }

    double logIntegral() {
        return logIntegral;
    }
}
