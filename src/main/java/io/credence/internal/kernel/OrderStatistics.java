package io.credence.internal.kernel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Quantiles without a sort, whose mispredicted branches cost several times as much on fresh random data. A histogram
 * shows which few values can hold the wanted ranks, and selection finishes among those.
 */
public final class OrderStatistics {
    private static final int SMALL = 8;
    private static final int SHORTEST_SIEVED = 256;
    /** Buckets widen with their distance from the centre, 32 to each doubling, so that heavy tails crowd none. */
    private static final int BUCKET_SHIFT = 47;

    private static final int BUCKETS_ON_A_SIDE = 512;
    private static final int BUCKETS = 2 * BUCKETS_ON_A_SIDE;
    private static final int CHUNK = 2048;
    private static final int PROBES = 7;
    /** Ranks, labels, counts and marks. Plain arrays, so that a pooled thread holds none of the library's classes. */
    private static final ThreadLocal<int[][]> SCRATCH =
            ThreadLocal.withInitial(() -> new int[][] {new int[0], new int[CHUNK], new int[BUCKETS], new int[BUCKETS]});

    private final double[] levels;
    /** The indices of the levels, from the lowest to the highest. */
    private final int[] order;

    /** For quantiles at these levels, from 0 to 1 and in any order. Any number of threads may share it. */
    public OrderStatistics(double[] levels) {
        this.levels = levels.clone();
        this.order = IntStream.range(0, levels.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> levels[k]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Interpolated quantiles (Hyndman and Fan's type 7); NaN if any value is, or there are none. Spoils the data. */
    public void quantiles(double[] data, double[] out) {
        if (data.length == 0 || Reductions.hasNaN(data)) {
            Arrays.fill(out, Double.NaN);
            return;
        }
        int[][] scratch = SCRATCH.get();
        if (scratch[0].length < order.length) {
            scratch[0] = new int[order.length];
        }
        int[] ranks = scratch[0]; // Each stands for itself and the next.
        for (int k = 0; k < order.length; k++) {
            ranks[k] = (int) (levels[order[k]] * (data.length - 1));
        }
        int kept = data.length < SHORTEST_SIEVED ? data.length : sieve(data, ranks, scratch[1], scratch[2], scratch[3]);
        select(data, 0, kept, ranks, 0, order.length, 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(kept)));
        for (int k = 0; k < order.length; k++) {
            double position = levels[order[k]] * (data.length - 1);
            double fraction = position - (int) position;
            double below = data[ranks[k]];
            double above = fraction == 0 ? below : data[ranks[k] + 1];
            out[order[k]] = below == above ? below : below + fraction * (above - below);
        }
    }

    /** Moves the values of the buckets that hold a rank to the front, ranks within them, and returns their number. */
    private int sieve(double[] data, int[] ranks, int[] labels, int[] counts, int[] marks) {
        for (int i = 0; i < PROBES; i++) {
            swap(data, i, i * (data.length / PROBES) + PROBES); // Spread out, in case the data are in order.
        }
        sortFew(data, 0, PROBES);
        double centre = data[PROBES / 2];
        double spread = Math.min(centre - data[1], data[PROBES - 2] - centre);
        if (!Double.isFinite(spread)) {
            return data.length;
        }
        double unit = spread > 0 ? spread / 4 : 1; // Ties suggest counts.
        Arrays.fill(counts, 0);
        for (int from = 0; from < data.length; from += CHUNK) {
            int n = label(data, from, centre, unit, labels);
            for (int i = 0; i < n; i++) {
                counts[labels[i] & (BUCKETS - 1)]++;
            }
        }
        mark(counts, data.length, ranks, marks);
        int kept = 0;
        for (int from = 0; from < data.length; from += CHUNK) {
            int n = data.length <= CHUNK ? data.length : label(data, from, centre, unit, labels);
            for (int first = 0; first < n; first += Long.SIZE) {
                for (long marked = bits(marks, labels, first, n); marked != 0; marked &= marked - 1) {
                    data[kept++] = data[from + first + Long.numberOfTrailingZeros(marked)];
                }
            }
        }
        return kept;
    }

    /** Finds the buckets of one chunk, and returns its length. */
    private static int label(double[] data, int from, double centre, double unit, int[] labels) {
        int n = Math.min(CHUNK, data.length - from);
        for (int i = 0; i < n; i++) {
            labels[i] = bucket(data[from + i], centre, unit);
        }
        return n;
    }

    /** A bit for each of up to 64 values, set if its bucket is marked. */
    private static long bits(int[] marks, int[] labels, int first, int n) {
        long bits = 0;
        for (int i = Math.min(n, first + Long.SIZE) - 1; i >= first; i--) {
            bits = 2 * bits + marks[labels[i] & (BUCKETS - 1)];
        }
        return bits;
    }

    /** Never falls as the value rises. */
    private static int bucket(double value, double centre, double unit) {
        double offset = value - centre;
        long steps = Double.doubleToRawLongBits(Math.abs(offset) + unit) - Double.doubleToRawLongBits(unit);
        int side = (int) (Double.doubleToRawLongBits(offset) >> 63);
        return BUCKETS_ON_A_SIDE + (Math.min((int) (steps >> BUCKET_SHIFT), BUCKETS_ON_A_SIDE - 1) ^ side);
    }

    /** Marks the buckets that hold a rank or the next, and takes the values of the other buckets out of the ranks. */
    private void mark(int[] counts, int length, int[] ranks, int[] marks) {
        Arrays.fill(marks, 0);
        int bucket = -1;
        int end = 0;
        int kept = 0;
        for (int k = 0; k < order.length; k++) {
            int last = Math.min(ranks[k] + 1, length - 1);
            for (int rank = ranks[k]; rank <= last; rank++) {
                if (rank >= end) {
                    do {
                        end += counts[++bucket];
                    } while (rank >= end);
                    marks[bucket] = 1;
                    kept += counts[bucket];
                }
            }
            ranks[k] -= end - kept;
        }
    }

    /** Puts in their sorted places the elements of the range that the ranks from first to before end stand for. */
    private static void select(double[] data, int from, int to, int[] ranks, int first, int end, int depth) {
        if (to - from < 2 || first == end) {
            return;
        }
        if (to - from <= SMALL) {
            sortFew(data, from, to);
            return;
        }
        if (depth == 0) {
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
            int below = first;
            while (below < end && ranks[below] < split) {
                below++;
            }
            select(data, from, split, ranks, first, below, depth - 1);
        }
        int above = first;
        while (above < end && ranks[above] + 1 < split) {
            above++;
        }
        select(data, split, to, ranks, above, end, depth - 1);
    }

    private static void sortFew(double[] data, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            for (int j = i; j > from && data[j - 1] > data[j]; j--) {
                swap(data, j - 1, j);
            }
        }
    }

    private static void swap(double[] data, int i, int j) {
        double value = data[i];
        data[i] = data[j];
        data[j] = value;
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
