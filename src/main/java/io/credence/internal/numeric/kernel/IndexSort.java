package io.credence.internal.numeric.kernel;

import java.util.Arrays;

/**
 * Sorts numbers and remembers where each came from. A radix sort, several times as fast as {@code Arrays.sort}: three
 * passes order the leading bits in which the numbers differ, and the rare runs left in disorder are sorted again.
 */
public final class IndexSort {
    private static final int INDEX_BITS = 31;
    private static final int MAX_DIGIT_BITS = 11;
    private static final int SHORT_RUN = 48;

    private final int[] low = new int[1 << MAX_DIGIT_BITS];
    private final int[] middle = new int[1 << MAX_DIGIT_BITS];
    private final int[] high = new int[1 << MAX_DIGIT_BITS];
    private final long[] entries;
    private final long[] spare;
    private final double[] sorted;
    private final int[] origins;

    public IndexSort(int size) {
        entries = new long[size];
        spare = new long[size];
        sorted = new double[size];
        origins = new int[size];
    }

    /** Sorts as many values as this was made for, none of them NaN. */
    public void sort(double[] values) {
        for (int i = 0; i < origins.length; i++) {
            origins[i] = i;
            sorted[i] = values[i];
        }
        sort(values, 0, origins.length);
    }

    /** The values in ascending order; overwritten by the next sort. */
    public double[] sorted() {
        return sorted;
    }

    /** The index that each sorted value came from; overwritten by the next sort. */
    public int[] origins() {
        return origins;
    }

    private void sort(double[] values, int from, int to) {
        if (to - from <= SHORT_RUN) {
            insertionSort(from, to);
            return;
        }
        // Numbers of both signs spend 12 bits on sign and exponent; the rest should outnumber them well.
        int digitBits = Math.min(MAX_DIGIT_BITS, (Integer.SIZE - Integer.numberOfLeadingZeros(to - from) + 18) / 3);
        packLeadingBits(from, to, 3 * digitBits);
        countDigits(from, to, digitBits);
        distribute(spare, entries, from, to, low, INDEX_BITS, digitBits);
        distribute(entries, spare, from, to, middle, INDEX_BITS + digitBits, digitBits);
        distribute(spare, entries, from, to, high, INDEX_BITS + 2 * digitBits, digitBits);
        unpack(values, from, to);
        sortDisorderedRuns(values, from, to);
    }

    private void packLeadingBits(int from, int to, int keyBits) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long bits = Double.doubleToRawLongBits(sorted[i]);
            long key = bits ^ ((bits >> 63) >>> 1);
            spare[i] = key;
            min = Math.min(min, key);
            max = Math.max(max, key);
        }
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - keyBits);
        for (int i = from; i < to; i++) {
            spare[i] = ((spare[i] - min) >>> shift) << INDEX_BITS | origins[i];
        }
    }

    private void countDigits(int from, int to, int digitBits) {
        int digits = 1 << digitBits;
        Arrays.fill(low, 0, digits, 0);
        Arrays.fill(middle, 0, digits, 0);
        Arrays.fill(high, 0, digits, 0);
        for (int i = from; i < to; i++) {
            long key = spare[i] >>> INDEX_BITS;
            low[(int) key & (digits - 1)]++;
            middle[(int) (key >>> digitBits) & (digits - 1)]++;
            high[(int) (key >>> (2 * digitBits))]++;
        }
    }

    private static void distribute(long[] source, long[] target, int from, int to, int[] counts, int shift, int bits) {
        int mask = (1 << bits) - 1;
        int start = from;
        for (int digit = 0; digit <= mask; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            long entry = source[i];
            target[counts[(int) (entry >>> shift) & mask]++] = entry;
        }
    }

    private void unpack(double[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            int origin = (int) entries[i] & Integer.MAX_VALUE;
            origins[i] = origin;
            sorted[i] = values[origin];
        }
    }

    private void sortDisorderedRuns(double[] values, int from, int to) {
        int done = from;
        for (int i = nextDescent(done + 1, to); i < to; i = nextDescent(done + 1, to)) {
            int start = i - 1;
            while (start > done && sharesKey(start - 1, i)) {
                start--;
            }
            int end = i + 1;
            while (end < to && sharesKey(end, i)) {
                end++;
            }
            sort(values, start, end);
            done = end;
        }
    }

    private int nextDescent(int from, int to) {
        for (int i = from; i < to; i++) {
            if (sorted[i] < sorted[i - 1]) {
                return i;
            }
        }
        return to;
    }

    private boolean sharesKey(int i, int j) {
        return (entries[i] ^ entries[j]) >>> INDEX_BITS == 0;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            double value = sorted[i];
            int origin = origins[i];
            int j = i;
            for (; j > from && sorted[j - 1] > value; j--) {
                sorted[j] = sorted[j - 1];
                origins[j] = origins[j - 1];
            }
            sorted[j] = value;
            origins[j] = origin;
        }
    }
}
