package io.credence.internal.numeric.sparse;

import java.util.Arrays;

/**
 * Where each row of a sparse matrix has entries.
 *
 * @param starts each row's first entry, and last the count
 * @param columns each entry's, rising within a row
 */
public record SparseRows(int[] starts, int[] columns) {
    public int count() {
        return starts.length - 1;
    }

    public int length(int row) {
        return starts[row + 1] - starts[row];
    }

    /** The first row after this one that has other columns. */
    public int endOfRun(int row) {
        int end = row + 1;
        while (end < count()
                && Arrays.equals(columns, starts[row], starts[row + 1], columns, starts[end], starts[end + 1])) {
            end++;
        }
        return end;
    }

    /** Each entry's row. */
    public int[] rows() {
        int[] rows = new int[columns.length];
        for (int row = 0; row < count(); row++) {
            Arrays.fill(rows, starts[row], starts[row + 1], row);
        }
        return rows;
    }

    /** The items with each key as a row, in their order. */
    public static SparseRows grouping(int[] keys, int count) {
        int[] starts = new int[count + 1];
        for (int key : keys) {
            starts[key + 1]++;
        }
        Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i] + starts[i - 1]);
        int[] next = starts.clone();
        int[] items = new int[keys.length];
        for (int item = 0; item < keys.length; item++) {
            items[next[keys[item]]++] = item;
        }
        return new SparseRows(starts, items);
    }
}
