package io.credence.internal.numeric.sparse;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a symmetric matrix and its triangular factor can be non-zero, column by column with the diagonal first. Rows
 * and columns are numbered in the order of elimination: those with the fewest neighbours go first, which leaves no fill
 * in hierarchies and chains.
 */
public final class SparsePattern {
    private final int[] elements;
    private final int[][] neighbours;
    final int[] starts;
    final int[] rows;
    private final double work;

    private SparsePattern(int[] elements, int[][] neighbours, int[][] below, double work) {
        this.elements = elements;
        this.neighbours = neighbours;
        this.work = work;
        this.starts = new int[elements.length + 1];
        for (int j = 0; j < elements.length; j++) {
            starts[j + 1] = starts[j] + 1 + below[j].length;
        }
        this.rows = new int[starts[elements.length]];
        for (int j = 0; j < elements.length; j++) {
            rows[starts[j]] = j;
            System.arraycopy(below[j], 0, rows, starts[j] + 1, below[j].length);
        }
    }

    /** The pattern for each element's neighbours; null if a factorisation would take more multiplications than this. */
    public static @Nullable SparsePattern of(int[][] neighboursByElement, double mostWork) {
        int size = neighboursByElement.length;
        int[] elements = IntStream.range(0, size)
                .mapToLong(element -> (long) neighboursByElement[element].length << 32 | element)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        int[] positions = new int[size];
        IntStream.range(0, size).forEach(position -> positions[elements[position]] = position);
        int[][] neighbours = new int[size][];
        int[][] below = new int[size][];
        for (int j = 0; j < size; j++) {
            neighbours[j] = neighboursByElement[elements[j]].clone();
            int[] own = neighbours[j];
            Arrays.setAll(own, i -> positions[own[i]]);
            Arrays.sort(own);
            below[j] = Arrays.copyOfRange(own, -Arrays.binarySearch(own, j) - 1, own.length);
        }
        double work = 0;
        for (int j = 0; j < size && work <= mostWork; j++) {
            work += 1 + 0.5 * below[j].length * below[j].length;
            if (below[j].length > 1) {
                below[below[j][0]] = withRestOf(below[below[j][0]], below[j]);
            }
        }
        return work > mostWork ? null : new SparsePattern(elements, neighbours, below, work);
    }

    /** Eliminating a column joins the rest of its rows to the first. */
    private static int[] withRestOf(int[] parent, int[] child) {
        int[] missing = Arrays.stream(child, 1, child.length)
                .filter(row -> Arrays.binarySearch(parent, row) < 0)
                .toArray();
        return missing.length == 0
                ? parent
                : IntStream.concat(Arrays.stream(parent), Arrays.stream(missing))
                        .sorted()
                        .toArray();
    }

    public int size() {
        return elements.length;
    }

    /** The number of stored entries. */
    public int entries() {
        return rows.length;
    }

    /** The multiplications in one factorisation. */
    public double work() {
        return work;
    }

    /** The element that is eliminated at this position. */
    public int element(int position) {
        return elements[position];
    }

    /** The positions that the matrix itself joins to this one, sorted. Never write to them. */
    public int[] neighbours(int position) {
        return neighbours[position];
    }

    /** Where the entry in this row and column is stored, for a row from the column on. */
    public int entry(int row, int column) {
        return Arrays.binarySearch(rows, starts[column], starts[column + 1], row);
    }
}
