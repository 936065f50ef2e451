package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The raw values of a data set that too few simulations moved from their usual ones to learn what each means. Their
 * departures are added up, so that an event counts even in a place where no simulation had one.
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record RareEvents(int[] columns, double[] usual) implements Digest {
    private static final int FEWEST_TO_LEARN = 30;
    private static final double LARGEST_SHARE = 0.1;

    /** Empty unless several values are rare, and some simulation moved one. */
    static Optional<RareEvents> among(int from, int to, double[][] rows) {
        double[] usual = new double[to];
        long[] events = new long[to];
        for (int j = from; j < to; j++) {
            double[] column = Cloud.column(rows, j);
            double median = Tally.of(column).quantile(0.5);
            usual[j] = median;
            events[j] = Arrays.stream(column)
                    .filter(value -> Warps.differ(value, median))
                    .count();
        }
        int[] rare = IntStream.range(from, to)
                .filter(j -> events[j] < Math.min(FEWEST_TO_LEARN, LARGEST_SHARE * rows.length))
                .toArray();
        return rare.length > 1 && Arrays.stream(rare).anyMatch(j -> events[j] > 0)
                ? Optional.of(new RareEvents(
                        rare, Arrays.stream(rare).mapToDouble(j -> usual[j]).toArray()))
                : Optional.empty();
    }

    @Override
    public boolean holds(int column) {
        return Arrays.binarySearch(columns, column) >= 0;
    }

    @Override
    public DoubleStream statistics(double[] row) {
        return DoubleStream.of(IntStream.range(0, columns.length)
                .filter(k -> Warps.differ(row[columns[k]], usual[k]))
                .mapToDouble(k -> Math.abs(row[columns[k]] - usual[k]))
                .sum());
    }
}
