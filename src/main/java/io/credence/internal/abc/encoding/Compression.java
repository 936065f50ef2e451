package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Regression;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Stands in for more summaries than a network can take. Long raw series give their statistics, and are pooled into
 * principal components. The other summaries stay as they are, unless they too are many.
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Compression(List<Series> series, int[] kept, int[] pooled, Warps warps, Components components) {
    static final int MOST_KEPT = 40;
    private static final int SHORTEST_SERIES = 20;

    /** @param raw where each data set that has no summary starts and ends */
    static Compression fit(double[][] rows, List<int[]> raw, int components, Regression onParameters, Rng rng) {
        List<Series> series = raw.stream()
                .filter(span -> span[1] - span[0] >= SHORTEST_SERIES)
                .map(span -> Series.fit(span[0], span[1] - span[0], rows))
                .toList();
        int[] others = IntStream.range(0, rows[0].length)
                .filter(j -> series.stream().noneMatch(one -> one.holds(j)))
                .toArray();
        int[] kept = others.length <= MOST_KEPT ? others : new int[0];
        int[] pooled = IntStream.range(0, rows[0].length)
                .filter(j -> Arrays.binarySearch(kept, j) < 0)
                .toArray();
        double[][] pool =
                Arrays.stream(rows).map(row -> picked(row, pooled).toArray()).toArray(double[][]::new);
        Warps warps = Warps.fit(pool, onParameters);
        return new Compression(
                series,
                kept,
                pooled,
                warps,
                Components.fit(Arrays.stream(pool).map(warps::of).toArray(double[][]::new), components, rng));
    }

    double[] of(double[] row) {
        return Stream.of(
                        picked(row, kept),
                        series.stream().flatMapToDouble(one -> one.statistics(row)),
                        components.of(warps.of(picked(row, pooled).toArray())))
                .flatMapToDouble(part -> part)
                .toArray();
    }

    private static DoubleStream picked(double[] row, int[] columns) {
        return Arrays.stream(columns).mapToDouble(j -> row[j]);
    }
}
