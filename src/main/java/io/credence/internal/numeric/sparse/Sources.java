package io.credence.internal.numeric.sparse;

import java.util.Arrays;

/**
 * For each column of a factor, the earlier ones that update it: those with an entry in its row. A supernode is listed
 * once, as its first column, and not for its own rows.
 *
 * @param starts where each column's sources begin
 * @param unbordered where those begin that the border does not stand in for
 * @param entries where each source has that row
 */
record Sources(int[] starts, int[] unbordered, int[] columns, int[] entries, Border.Extent border) {

    static Sources of(SparsePattern pattern) {
        int size = pattern.size();
        Border.Extent border = Border.Extent.of(pattern);
        int[] starts = new int[size + 1];
        for (int j = 0; j < size; j++) {
            for (int p = firstOutside(pattern, j); p < pattern.starts[j + 1]; p++) {
                starts[pattern.rows[p] + 1]++;
            }
        }
        Arrays.setAll(starts, j -> j == 0 ? 0 : starts[j] + starts[j - 1]);
        int[] unbordered = starts.clone();
        Arrays.setAll(unbordered, j -> starts[j] + (j >= border.first() ? border.columns().length : 0));
        Sources sources = new Sources(starts, unbordered, new int[starts[size]], new int[starts[size]], border);
        int[] next = unbordered.clone();
        for (int j = 0; j < size; j++) {
            int rank = Arrays.binarySearch(border.columns(), j);
            for (int p = firstOutside(pattern, j); p < pattern.starts[j + 1]; p++) {
                int row = pattern.rows[p];
                int place = rank >= 0 && row >= border.first() ? starts[row] + rank : next[row]++;
                sources.columns[place] = j;
                sources.entries[place] = p;
            }
        }
        return sources;
    }

    private static int firstOutside(SparsePattern pattern, int column) {
        return pattern.panels().start(column) < column
                ? pattern.starts[column + 1]
                : pattern.starts[column] + pattern.panels().end(column) - column;
    }
}
