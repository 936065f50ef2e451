package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The raw values of one data set among the summaries, and what simulations show of them all together.
 *
 * @param centre the median of all
 * @param isLevel whether each value's median lies between the quartiles of all, so that its place may say little
 */
record Span(int from, int to, double centre, boolean isPositive, boolean isLevel, Atoms atoms) {
    private static final int MOST_VALUES = 20_000;

    static Span fit(int from, int to, double[][] rows) {
        double[] pooled = Arrays.stream(Encoding.thinned(rows, Math.max(50, MOST_VALUES / (to - from))))
                .flatMapToDouble(row -> Arrays.stream(row, from, to))
                .toArray();
        Tally all = Tally.of(pooled);
        return new Span(
                from,
                to,
                all.quantile(0.5),
                Arrays.stream(rows).allMatch(row -> Arrays.stream(row, from, to).allMatch(value -> value >= 0)),
                IntStream.range(from, to)
                        .mapToDouble(j -> Tally.of(Cloud.column(rows, j)).quantile(0.5))
                        .allMatch(median -> median >= all.quantile(0.25) && median <= all.quantile(0.75)),
                Atoms.among(pooled));
    }

    int length() {
        return to - from;
    }

    boolean holds(int column) {
        return column >= from && column < to;
    }

    DoubleStream values(double[] row) {
        return Arrays.stream(row, from, to);
    }

    DoubleStream countsOfAtoms(double[] row) {
        return Arrays.stream(atoms.values())
                .map(atom -> (double) values(row).filter(value -> value == atom).count());
    }
}
