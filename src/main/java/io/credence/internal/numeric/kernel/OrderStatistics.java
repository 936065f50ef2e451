package io.credence.internal.numeric.kernel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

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
    /** A bucket's cell holds its count above these bits, and the index of its last value in them. */
    private static final int INDEX_BITS = 16;

    private static final int LONGEST_SIEVED = (1 << INDEX_BITS) - 1;
    private static final int PROBES = 7;

    // Plain arrays, so that a pooled thread holds none of the library's classes.
    private static final ThreadLocal<int[][]> INTS = ThreadLocal.withInitial(() -> new int[3][0]);
    private static final ThreadLocal<double[][]> VALUES = ThreadLocal.withInitial(() -> new double[1][0]);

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
        int[] ranks = ints(0, order.length); // Each stands for itself and the next.
        for (int k = 0; k < order.length; k++) {
            ranks[k] = (int) (levels[order[k]] * (data.length - 1));
        }
        double[] placed = data.length < SHORTEST_SIEVED || data.length > LONGEST_SIEVED ? null : sieve(data, ranks);
        if (placed == null) {
            placed = data;
            select(data, 0, data.length, ranks);
        }
        for (int k = 0; k < order.length; k++) {
            double position = levels[order[k]] * (data.length - 1);
            double fraction = position - (int) position;
            double below = placed[ranks[k]];
            double above = fraction == 0 ? below : placed[ranks[k] + 1];
            out[order[k]] = below == above ? below : below + fraction * (above - below);
        }
    }

    /** The values of the buckets that hold a rank, with the ranks moved to suit; null if buckets cannot be laid out. */
    private double @Nullable [] sieve(double[] data, int[] ranks) {
        for (int i = 0; i < PROBES; i++) {
            swap(data, i, i * (data.length / PROBES) + PROBES); // Spread out, in case the data are in order.
        }
        sortFew(data, 0, PROBES);
        double centre = data[PROBES / 2];
        double spread = Math.min(centre - data[1], data[PROBES - 2] - centre);
        if (!Double.isFinite(spread)) {
            return null;
        }
        int[] cells = ints(1, BUCKETS);
        int[] earlier = ints(2, data.length);
        link(data, centre, spread > 0 ? spread / 4 : 1, cells, earlier); // Ties suggest counts.
        return pick(data, cells, earlier, ranks);
    }

    /** Counts each bucket's values, and chains each of them to the one before. */
    private static void link(double[] data, double centre, double unit, int[] cells, int[] earlier) {
        for (int i = 0; i < data.length; i++) {
            earlier[i] = bucket(data[i], centre, unit);
        }
        Arrays.fill(cells, 0);
        for (int i = 0; i < data.length; i++) {
            int bucket = earlier[i] & (BUCKETS - 1);
            int cell = cells[bucket];
            earlier[i] = cell;
            cells[bucket] = (cell | LONGEST_SIEVED) + 1 + i;
        }
    }

    /** Never falls as the value rises. */
    private static int bucket(double value, double centre, double unit) {
        double offset = value - centre;
        long steps = Double.doubleToRawLongBits(Math.abs(offset) + unit) - Double.doubleToRawLongBits(unit);
        int side = (int) (Double.doubleToRawLongBits(offset) >> 63);
        return BUCKETS_ON_A_SIDE + (Math.min((int) (steps >> BUCKET_SHIFT), BUCKETS_ON_A_SIDE - 1) ^ side);
    }

    private double[] pick(double[] data, int[] cells, int[] earlier, int[] ranks) {
        double[][] scratch = VALUES.get();
        if (scratch[0].length < data.length) {
            scratch[0] = new double[data.length];
        }
        double[] picked = scratch[0];
        int bucket = -1;
        int passed = 0;
        int kept = 0;
        int runs = 0;
        for (int k = 0; k < order.length; k++) {
            for (int rank = ranks[k]; rank <= Math.min(ranks[k] + 1, data.length - 1); rank++) {
                if (rank >= passed) {
                    do {
                        passed += cells[++bucket] >>> INDEX_BITS;
                    } while (rank >= passed);
                    for (int cell = cells[bucket]; cell != 0; cell = earlier[cell & LONGEST_SIEVED]) {
                        picked[kept++] = data[cell & LONGEST_SIEVED];
                    }
                    cells[runs++] = kept; // The cells so far are done with.
                }
            }
            ranks[k] -= passed - kept;
        }
        for (int run = 0; run < runs; run++) {
            select(picked, run == 0 ? 0 : cells[run - 1], cells[run], ranks);
        }
        return picked;
    }

    private static int[] ints(int which, int length) {
        int[][] scratch = INTS.get();
        if (scratch[which].length < length) {
            scratch[which] = new int[length];
        }
        return scratch[which];
    }

    /** Puts in their sorted places those elements of the range that the ranks stand for. */
    private void select(double[] data, int from, int to, int[] ranks) {
        select(data, from, to, ranks, 2 * (Integer.SIZE - Integer.numberOfLeadingZeros(to - from)));
    }

    private void select(double[] data, int from, int to, int[] ranks, int depth) {
        if (to - from < 2 || !isWanted(from, to, ranks)) {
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
            select(data, from, split, ranks, depth - 1);
        }
        select(data, split, to, ranks, depth - 1);
    }

    private boolean isWanted(int from, int to, int[] ranks) {
        int found = 0;
        for (int k = 0; k < order.length; k++) {
            found |= (from - 2 - ranks[k]) & (ranks[k] - to); // Both are negative for a rank in the range.
        }
        return found < 0;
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
