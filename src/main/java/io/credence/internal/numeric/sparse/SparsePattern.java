package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.memory.Lazy;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the triangular factor of a symmetric matrix can be non-zero, column by column with the diagonal first. Rows and
 * columns are numbered by their position in an order of elimination that keeps it sparse.
 */
public final class SparsePattern {
    private final int[] elements;
    private final int[] positions;
    final int[] starts;
    final int[] rows;
    private final double work;
    private final Lazy<Stage[]> stages = Lazy.of(() -> Stage.of(this));
    private final Lazy<Panels> panels = Lazy.of(() -> Panels.of(this));
    private final Lazy<Sources> sources = Lazy.of(() -> Sources.of(this));

    private SparsePattern(int[] elements, int[][] below, double work) {
        this.elements = elements;
        this.positions = inverse(elements);
        this.work = work;
        this.starts = new int[elements.length + 1];
        Arrays.setAll(starts, j -> j == 0 ? 0 : starts[j - 1] + 1 + below[j - 1].length);
        this.rows = new int[starts[elements.length]];
        for (int j = 0; j < elements.length; j++) {
            rows[starts[j]] = j;
            System.arraycopy(below[j], 0, rows, starts[j] + 1, below[j].length);
        }
    }

    /** The pattern for each element's neighbours; null if a factorisation would take more multiplications than this. */
    public static @Nullable SparsePattern of(int[][] neighbours, double mostWork) {
        int[] elements = MinimumDegree.order(neighbours, mostWork);
        if (elements == null) {
            return null;
        }
        int[] positions = inverse(elements);
        int[][] below = new int[elements.length][];
        int[] firstChild = new int[elements.length];
        int[] nextSibling = new int[elements.length];
        int[] marks = new int[elements.length];
        int[] found = new int[elements.length];
        Arrays.fill(firstChild, -1);
        double work = 0;
        // A column has its own neighbours, and the rest of each column whose first row it is.
        for (int j = 0; j < elements.length && work <= mostWork; j++) {
            int count = 0;
            for (int child = -2; child != -1; child = child < 0 ? firstChild[j] : nextSibling[child]) {
                for (int other : child < 0 ? neighbours[elements[j]] : below[child]) {
                    int row = child < 0 ? positions[other] : other;
                    if (row > j && marks[row] != j + 1) {
                        marks[row] = j + 1;
                        found[count++] = row;
                    }
                }
            }
            below[j] = Arrays.copyOf(found, count);
            Arrays.sort(below[j]);
            work += 1 + 0.5 * count * count;
            if (count > 0) {
                nextSibling[j] = firstChild[below[j][0]];
                firstChild[below[j][0]] = j;
            }
        }
        return work > mostWork ? null : rearranged(elements, below, work);
    }

    /**
     * Any order that keeps children before their parents has the same fill. Short columns are put level by level, so
     * that they can run in stages, and others subtree by subtree, so that alike ones are neighbours.
     */
    private static SparsePattern rearranged(int[] elements, int[][] below, double work) {
        int size = elements.length;
        boolean byLevel = Stage.mayPay(size, work);
        int[] keys = new int[size];
        int[] subtrees = new int[size];
        for (int j = 0; j < size; j++) {
            subtrees[j]++;
            if (below[j].length > 0) {
                subtrees[below[j][0]] += subtrees[j];
                keys[below[j][0]] = Math.max(keys[below[j][0]], keys[j] + 1);
            }
        }
        int[] free = new int[size];
        for (int j = size - 1, freeForRoots = size - 1; j >= 0 && !byLevel; j--) {
            keys[j] = below[j].length == 0 ? freeForRoots : free[below[j][0]];
            free[j] = keys[j] - 1;
            if (below[j].length == 0) {
                freeForRoots -= subtrees[j];
            } else {
                free[below[j][0]] -= subtrees[j];
            }
        }
        int[] old = IntStream.range(0, size)
                .mapToLong(j -> (long) keys[j] << Integer.SIZE | j)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        int[] renumbered = inverse(old);
        for (int[] column : below) {
            Arrays.setAll(column, i -> renumbered[column[i]]);
        }
        return new SparsePattern(
                Arrays.stream(old).map(j -> elements[j]).toArray(),
                Arrays.stream(old).mapToObj(j -> below[j]).toArray(int[][]::new),
                work);
    }

    private static int[] inverse(int[] permutation) {
        int[] inverse = new int[permutation.length];
        for (int i = 0; i < inverse.length; i++) {
            inverse[permutation[i]] = i;
        }
        return inverse;
    }

    Stage[] stages() {
        return stages.get();
    }

    Panels panels() {
        return panels.get();
    }

    Sources sources() {
        return sources.get();
    }

    /** The entries of a column, with its diagonal. */
    int height(int column) {
        return starts[column + 1] - starts[column];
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

    /** Those of them that are made one at a time, outside supernodes and the border. */
    public double scatteredWork() {
        Border.Extent border = sources().border();
        double corner = size() - border.first();
        return IntStream.range(0, size())
                        .filter(panels()::isAlone)
                        .mapToDouble(j -> 0.5 * height(j) * (height(j) - 1))
                        .sum()
                - 0.5 * border.columns().length * corner * corner;
    }

    /** The element that is eliminated at this position. */
    public int element(int position) {
        return elements[position];
    }

    public int position(int element) {
        return positions[element];
    }

    /** Where a column's diagonal is stored. Its other entries follow. */
    public int start(int column) {
        return starts[column];
    }

    public int row(int entry) {
        return rows[entry];
    }

    /** Where the entry that joins two positions is stored. */
    public int entry(int one, int other) {
        int row = Math.max(one, other);
        int column = Math.min(one, other);
        // Hubs come last, so most entries are found by counting back from the end.
        int guess = starts[column + 1] - (elements.length - row);
        return guess >= starts[column] && rows[guess] == row
                ? guess
                : Arrays.binarySearch(rows, starts[column], starts[column + 1], row);
    }
}
