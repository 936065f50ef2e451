package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Triangles;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring columns of a sparse factor that have the same rows, worked on as a dense block in loops that vectorise.
 */
final class Supernode {
    /** A smaller block does not repay being copied. */
    private static final int NARROWEST = 4;

    private static final int LOWEST = 24;

    final int first;
    final int width;
    private final int[] starts;
    private final int[] rows;
    private final int height;
    private final double[][] panel;
    private final double[] pivots;
    private final double[] weights;
    private final double[] update;
    private double[][] inverse = {};

    private Supernode(SparsePattern pattern, int first, int width) {
        this.first = first;
        this.width = width;
        this.starts = pattern.starts;
        this.rows = pattern.rows;
        this.height = starts[first + 1] - starts[first];
        this.panel = new double[width][height];
        this.pivots = new double[width];
        this.weights = new double[height];
        this.update = new double[height];
    }

    /** For each column, the supernode that it belongs to, if any. */
    static @Nullable Supernode[] of(SparsePattern pattern) {
        @Nullable Supernode[] byColumn = new Supernode[pattern.size()];
        for (int first = 0, end; first < pattern.size(); first = end) {
            end = endOfAlike(pattern, first);
            if (end - first >= NARROWEST && heightOf(pattern, first) >= LOWEST) {
                Arrays.fill(byColumn, first, end, new Supernode(pattern, first, end - first));
            }
        }
        return byColumn;
    }

    /** The updates by tall columns that are too few alike to make a supernode, as between crossed groups. */
    static double updatesLeftOver(SparsePattern pattern) {
        double updates = 0;
        for (int first = 0, end; first < pattern.size(); first = end) {
            end = endOfAlike(pattern, first);
            double height = heightOf(pattern, first);
            updates += end - first < NARROWEST && height >= LOWEST ? (end - first) * height * height / 2 : 0;
        }
        return updates;
    }

    private static int endOfAlike(SparsePattern pattern, int first) {
        int end = first + 1;
        while (end < pattern.size()
                && heightOf(pattern, end) == heightOf(pattern, end - 1) - 1
                && pattern.rows[pattern.starts[end - 1] + 1] == end) {
            end++;
        }
        return end;
    }

    private static int heightOf(SparsePattern pattern, int column) {
        return pattern.starts[column + 1] - pattern.starts[column];
    }

    /** Eliminates its columns from a matrix, and writes their part of L. False if a pivot is not positive. */
    boolean eliminate(double[] reduced, double[] factor) {
        for (int j = 0; j < width; j++) {
            System.arraycopy(reduced, starts[first + j], panel[j], j, height - j);
        }
        if (!Triangles.reduce(panel, pivots, weights)) {
            return false;
        }
        for (int j = 0; j < width; j++) {
            int offset = starts[first + j] - j;
            reduced[offset + j] = panel[j][j];
            for (int i = j + 1; i < height; i++) {
                factor[offset + i] = panel[j][i] * pivots[j];
            }
        }
        int own = starts[first];
        for (int p = width; p < height; p++) {
            for (int j = 0; j < width; j++) {
                weights[j] = panel[j][p] * pivots[j];
            }
            Arrays.fill(update, p, height, 0);
            Blocks.subtractRows(panel, weights, 0, width, update, p);
            for (int q = p, target = starts[rows[own + p]]; q < height; q++, target++) {
                while (rows[target] != rows[own + q]) {
                    target++;
                }
                reduced[target] += update[q];
            }
        }
        return true;
    }

    /** Writes its columns of the inverse, given all the later ones. */
    void invert(double[] factor, double[] inversePivots, double[] out) {
        inverse = inverse.length == 0 ? new double[height][height] : inverse;
        int own = starts[first];
        for (int p = width; p < height; p++) {
            for (int q = p, source = starts[rows[own + p]]; q < height; q++, source++) {
                while (rows[source] != rows[own + q]) {
                    source++;
                }
                inverse[p][q] = out[source];
                inverse[q][p] = out[source];
            }
        }
        for (int j = width - 1; j >= 0; j--) {
            double[] column = inverse[j];
            System.arraycopy(factor, starts[first + j], weights, j, height - j);
            Arrays.fill(column, 0);
            Blocks.subtractRows(inverse, weights, j + 1, height, column, j + 1);
            column[j] = inversePivots[first + j];
            for (int i = j + 1; i < height; i++) {
                column[j] -= weights[i] * column[i];
                inverse[i][j] = column[i];
            }
            System.arraycopy(column, j, out, starts[first + j], height - j);
        }
    }
}
