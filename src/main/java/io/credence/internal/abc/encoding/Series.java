package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Summaries;
import io.credence.model.Summary;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A long run of raw values among the summaries, and what is said of a series wherever in time it happens: its level,
 * spread and shape, and how each value follows those before it (Wood 2010).
 *
 * @param isPositive whether no value is below 0, so that their roots are taken
 */
record Series(int from, int length, boolean isPositive) {
    private static final Summary SHAPE = Summaries.quantiles(0.05, 0.25, 0.5, 0.75, 0.95);

    /** Each correlation is the mean of those at the lags from one of these up to the next. */
    private static final int[] LAGS = {1, 2, 3, 4, 5, 7, 13};

    private static final int[] LAGS_OF_SIZES = {1, 3, 9};

    static Series fit(int from, int length, double[][] rows) {
        return new Series(from, length, Arrays.stream(rows).allMatch(row -> Arrays.stream(row, from, from + length)
                .allMatch(value -> value >= 0)));
    }

    boolean holds(int column) {
        return column >= from && column < from + length;
    }

    DoubleStream statistics(double[] row) {
        double[] values = Arrays.stream(row, from, from + length)
                .map(value -> isPositive ? Math.sqrt(Math.max(0, value)) : value)
                .toArray();
        double[] z = standardised(values);
        double[] sizes = standardised(
                Arrays.stream(z).map(value -> Math.sqrt(Math.abs(value))).toArray());
        double[] steps = standardised(
                IntStream.range(1, length).mapToDouble(t -> z[t] - z[t - 1]).toArray());
        return Stream.of(
                        DoubleStream.of(Reductions.sum(values) / length, Math.sqrt(Cloud.variance(values))),
                        DoubleStream.of(SHAPE.of(z.clone())),
                        correlations(z, LAGS),
                        correlations(sizes, LAGS_OF_SIZES),
                        DoubleStream.of(
                                product(sizes, z, 1),
                                product(z, sizes, 1),
                                product(
                                        steps,
                                        Arrays.stream(steps).map(Math::abs).toArray(),
                                        0)))
                .flatMapToDouble(part -> part);
    }

    private static DoubleStream correlations(double[] z, int[] lags) {
        return IntStream.range(1, lags.length).mapToDouble(k -> IntStream.range(lags[k - 1], lags[k])
                .mapToDouble(lag -> product(z, z, lag))
                .average()
                .orElseThrow());
    }

    private static double product(double[] earlier, double[] later, int lag) {
        double total = 0;
        for (int t = lag; t < later.length; t++) {
            total += earlier[t - lag] * later[t];
        }
        return total / later.length;
    }

    private static double[] standardised(double[] values) {
        double mean = Reductions.sum(values) / values.length;
        double sd = Math.sqrt(Cloud.variance(values));
        return Arrays.stream(values)
                .map(value -> sd > 0 ? (value - mean) / sd : 0)
                .toArray();
    }
}
