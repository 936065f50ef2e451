package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Triangles;
import java.util.Arrays;

/**
 * Neighbouring columns of a sparse factor that have the same rows, worked on as a dense block in loops that vectorise.
 */
final class Supernode {

    /** Over fewer rows than this, a vectorised loop spends longer starting than running. */
    private static final int LONG = 64;

    private final int first;
    private final int width;
    private final int[] starts;
    private final int[] rows;
    private final int height;
    private final double[][] panel;
    private final double[] pivots;
    private final double[] weights;
    private final double[] update;
    private double[][] inverse = {};

    Supernode(SparsePattern pattern, int first) {
        this.first = first;
        this.width = pattern.panels().end(first) - first;
        this.starts = pattern.starts;
        this.rows = Arrays.copyOfRange(pattern.rows, starts[first], starts[first + 1]);
        this.height = rows.length;
        this.panel = new double[width][height];
        this.pivots = new double[width];
        this.weights = new double[height];
        this.update = new double[height];
    }

    /** Factorises its columns, which all earlier ones have updated. False if a pivot is not positive. */
    boolean factorise(double[] reduced, double[] factor, double[] inversePivots) {
        for (int j = 0; j < width; j++) {
            System.arraycopy(reduced, starts[first + j], panel[j], j, height - j);
        }
        if (!Triangles.reduce(panel, pivots, weights)) {
            return false;
        }
        System.arraycopy(pivots, 0, inversePivots, first, width);
        for (int j = 0; j < width; j++) {
            Blocks.scale(panel[j], pivots[j], update);
            System.arraycopy(update, j, factor, starts[first + j], height - j);
        }
        return true;
    }

    /** Updates the later column of its row {@code p}, which is spread out by row. */
    void subtractFrom(double[] column, int p) {
        for (int j = 0; j < width; j++) {
            weights[j] = panel[j][p] * pivots[j];
        }
        if (height - p < LONG) {
            for (int j = 0; j < width; j += 4) {
                subtractFour(j, column, p);
            }
            return;
        }
        Arrays.fill(update, p, height, 0);
        Blocks.subtractRows(panel, weights, 0, width, update, p);
        for (int q = p; q < height; q++) {
            column[rows[q]] += update[q];
        }
    }

    /** Past the last column, that one stands in with a weight of 0. */
    private void subtractFour(int j, double[] column, int p) {
        double[] a = panel[j];
        double[] b = panel[Math.min(j + 1, width - 1)];
        double[] c = panel[Math.min(j + 2, width - 1)];
        double[] d = panel[Math.min(j + 3, width - 1)];
        double timesA = weights[j];
        double timesB = j + 1 < width ? weights[j + 1] : 0;
        double timesC = j + 2 < width ? weights[j + 2] : 0;
        double timesD = j + 3 < width ? weights[j + 3] : 0;
        for (int q = p; q < rows.length; q++) {
            column[rows[q]] -= (a[q] * timesA + b[q] * timesB) + (c[q] * timesC + d[q] * timesD);
        }
    }

    /** Takes note of the inverse's column for its row {@code p}, which is spread out by row. */
    void noteInverse(double[] column, int p) {
        double[][] known = inverse();
        for (int q = p; q < height; q++) {
            known[p][q] = column[rows[q]];
            known[q][p] = column[rows[q]];
        }
    }

    private double[][] inverse() {
        inverse = inverse.length == 0 ? new double[height][height] : inverse;
        return inverse;
    }

    /** Writes one of its columns of the inverse, given all the later ones. */
    void invert(int position, double[] factor, double inversePivot, double[] out) {
        int j = position - first;
        double[] column = inverse()[j];
        System.arraycopy(factor, starts[position], weights, j, height - j);
        Arrays.fill(column, 0);
        Blocks.subtractRows(inverse, weights, j + 1, height, column, j + 1);
        column[j] = inversePivot;
        for (int i = j + 1; i < height; i++) {
            column[j] -= weights[i] * column[i];
            inverse[i][j] = column[i];
        }
        System.arraycopy(column, j, out, starts[position], height - j);
    }
}
