package io.credence.internal.mcmc.approximation;

import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A posterior's true mean and sd. */
record Exact(double mean, double sd) {
    private static final int CELLS = 60;

    /** By the midpoint rule. A row is the log density, and then each quantity's conditional mean and mean square. */
    static List<Exact> overBox(double x0, double x1, double y0, double y1, BiFunction<Double, Double, double[]> row) {
        List<double[]> rows = IntStream.range(0, CELLS * CELLS)
                .mapToObj(cell -> row.apply(
                        x0 + (x1 - x0) * (Math.floorDiv(cell, CELLS) + 0.5) / CELLS,
                        y0 + (y1 - y0) * (cell % CELLS + 0.5) / CELLS))
                .toList();
        double top = rows.stream().mapToDouble(one -> one[0]).max().orElseThrow();
        double[] sums = new double[rows.get(0).length];
        for (double[] one : rows) {
            double weight = Math.exp(one[0] - top);
            Arrays.setAll(sums, k -> sums[k] + weight * (k == 0 ? 1 : one[k]));
        }
        return IntStream.range(0, sums.length / 2)
                .mapToObj(k -> {
                    double mean = sums[1 + 2 * k] / sums[0];
                    return new Exact(mean, Math.sqrt(sums[2 + 2 * k] / sums[0] - mean * mean));
                })
                .toList();
    }

    /** In sds. */
    double errorOfMean(Marginal drawn) {
        return Math.abs(drawn.unchecked().mean() - mean) / sd;
    }

    double errorOfSd(Marginal drawn) {
        return Math.abs(drawn.unchecked().sd() / sd - 1);
    }

    /** The worst of what is promised: each of the first two quantities, and the rest in root mean square. */
    static double worstError(List<Exact> exact, Posterior fit) {
        List<Marginal> drawn = fit.names().stream().map(fit::get).toList();
        return Stream.<IntToDoubleFunction>of(i -> exact.get(i).errorOfMean(drawn.get(i)), i -> exact.get(i)
                        .errorOfSd(drawn.get(i)))
                .flatMapToDouble(error -> DoubleStream.of(
                        error.applyAsDouble(0),
                        error.applyAsDouble(1),
                        Math.sqrt(IntStream.range(2, exact.size())
                                .mapToDouble(error)
                                .map(e -> e * e)
                                .average()
                                .orElse(0))))
                .max()
                .orElseThrow();
    }
}
