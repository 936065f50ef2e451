package io.credence.internal.kernel;

import java.util.Arrays;

/** Quantiles by selection. Not a sort: on fresh random data its mispredicted branches cost several times as much. */
public final class OrderStatistics {
    private static final int SMALL = 8;

    private OrderStatistics() {}

    /** Interpolated quantiles (Hyndman and Fan's type 7) of data without NaN, which are left in another order. */
    public static void quantiles(double[] data, double[] levels, double[] out) {
        if (data.length == 0) {
            Arrays.fill(out, Double.NaN);
            return;
        }
        select(data, 0, data.length, levels, 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(data.length)));
        for (int k = 0; k < levels.length; k++) {
            double position = levels[k] * (data.length - 1);
            int below = (int) position;
            out[k] = position == below
                    ? data[below]
                    : data[below] + (position - below) * (data[below + 1] - data[below]);
        }
    }

    /** Puts in their sorted places those elements of the range that some quantile reads. */
    private static void select(double[] data, int from, int to, double[] levels, int depth) {
        if (to - from < 2 || !isRead(from, to, levels, data.length)) {
            return;
        }
        if (to - from <= SMALL || depth == 0) {
            Arrays.sort(data, from, to);
            return;
        }
        double a = data[from];
        double b = data[(from + to) >>> 1];
        double pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), data[to - 1]));
        int split = partition(data, from, to, pivot);
        if (split == from) {
            split = partition(data, from, to, Math.nextUp(pivot)); // The pivot's ties are all in place.
        } else {
            select(data, from, split, levels, depth - 1);
        }
        select(data, split, to, levels, depth - 1);
    }

    private static boolean isRead(int from, int to, double[] levels, int length) {
        for (double level : levels) {
            double position = level * (length - 1);
            if (position > from - 1 && position < to) {
                return true;
            }
        }
        return false;
    }

    /** Moves the values below the pivot to the front, without a branch, and returns where the others start. */
    private static int partition(double[] data, int from, int to, double pivot) {
        long limit = rank(pivot);
        int split = from;
        for (int i = from; i < to; i++) {
            double value = data[i];
            data[i] = data[split];
            data[split] = value;
            long rank = rank(value);
            long gap = rank - limit;
            split += (int) ((gap ^ ((rank ^ limit) & (gap ^ rank))) >>> 63); // 1 if rank < limit
        }
        return split;
    }

    /** A long that orders as the double does, with both zeros alike. */
    private static long rank(double value) {
        long bits = Double.doubleToRawLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }
}
