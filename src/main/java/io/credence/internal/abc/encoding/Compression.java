package io.credence.internal.abc.encoding;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for summaries that a network cannot take as they came. Raw values may give digests, and be pooled into
 * principal components. The other summaries are kept, unless they too are many.
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Compression(
        int[] kept, List<Digest> digests, @Nullable Pool pool) {
    static final int MOST_KEPT = 40;
    private static final int SPARE_COMPONENTS = 8;
    private static final int MOST_COMPONENTS = 30;

    record Pool(int[] columns, Warps warps, Components components) {
        static Pool fit(int[] columns, double[][] rows, double[][] parameters, Rng rng) {
            double[][] pool = Arrays.stream(rows)
                    .map(row -> picked(row, columns).toArray())
                    .toArray(double[][]::new);
            Warps warps = Warps.fit(pool, parameters);
            int count = Math.min(MOST_COMPONENTS, SPARE_COMPONENTS + 2 * parameters[0].length);
            return new Pool(
                    columns,
                    warps,
                    Components.fit(Arrays.stream(pool).map(warps::of).toArray(double[][]::new), count, rng));
        }

        DoubleStream of(double[] row) {
            return components.of(warps.of(picked(row, columns).toArray()));
        }
    }

    /** @param alsoPooled those of the digests whose values still go into the components */
    static Compression fit(
            double[][] rows, double[][] parameters, List<Digest> digests, List<Digest> alsoPooled, Rng rng) {
        int[] others = IntStream.range(0, rows[0].length)
                .filter(j -> !holds(digests, j))
                .toArray();
        boolean areFew = others.length <= MOST_KEPT;
        int[] pooled = IntStream.range(0, rows[0].length)
                .filter(j -> holds(alsoPooled, j) || !(areFew || holds(digests, j)))
                .toArray();
        return new Compression(
                areFew ? others : new int[0],
                digests,
                pooled.length == 0 ? null : Pool.fit(pooled, rows, parameters, rng));
    }

    /** The values that were kept come first. */
    double[] of(double[] row) {
        return keepsAll()
                ? row
                : Stream.of(
                                picked(row, kept),
                                digests.stream().flatMapToDouble(one -> one.statistics(row)),
                                pool == null ? DoubleStream.empty() : pool.of(row))
                        .flatMapToDouble(part -> part)
                        .toArray();
    }

    boolean keepsAll() {
        return digests.isEmpty() && pool == null;
    }

    private static boolean holds(List<Digest> digests, int column) {
        return digests.stream().anyMatch(one -> one.holds(column));
    }

    static DoubleStream picked(double[] row, int[] columns) {
        return Arrays.stream(columns).mapToDouble(j -> row[j]);
    }
}
