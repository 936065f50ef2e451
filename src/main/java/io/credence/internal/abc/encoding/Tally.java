package io.credence.internal.abc.encoding;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The distinct values of a column in ascending order, and how often each occurs. */
final class Tally {
    private final double[] sorted;
    private final int[] starts;

    private Tally(double[] sorted) {
        this.sorted = sorted;
        this.starts = IntStream.rangeClosed(0, sorted.length)
                .filter(i -> i == 0 || i == sorted.length || sorted[i] != sorted[i - 1])
                .toArray();
    }

    static Tally of(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return new Tally(sorted);
    }

    int size() {
        return starts.length - 1;
    }

    double value(int k) {
        return sorted[starts[k]];
    }

    /** 0 beyond either end. */
    int count(int k) {
        return k < 0 || k >= size() ? 0 : starts[k + 1] - starts[k];
    }

    /** The value at a share below 1 of the way up. */
    double quantile(double share) {
        return sorted[(int) (share * sorted.length)];
    }
}
