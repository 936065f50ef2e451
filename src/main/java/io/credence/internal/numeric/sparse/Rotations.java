package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.kernel.Blocks;
import java.util.Arrays;

/**
 * Finds the factor of Aᵀ·W·A from the rows of A, by Givens rotations without square roots (Gentleman 1973). It keeps
 * its digits under weights that differ by any amount, where forming the product would lose them; on a series it is a
 * square-root filter.
 */
public final class Rotations {
    private final SparsePattern pattern;
    private final SparseRows matrix;
    private final int[] order;
    private final double[] row;
    private final double[] pivots;

    /** The matrix's columns are the pattern's elements. */
    public Rotations(SparsePattern pattern, SparseRows matrix) {
        this.pattern = pattern;
        this.matrix = matrix;
        this.row = new double[pattern.size()];
        this.pivots = new double[pattern.size()];
        // Taken in the order of their first positions, rows soon meet one of the factor that is still empty.
        int[] firsts = new int[matrix.count()];
        Arrays.setAll(firsts, this::firstPosition);
        this.order = SparseRows.grouping(firsts, pattern.size() + 1).columns();
    }

    private int firstPosition(int r) {
        int first = pattern.size();
        for (int k = matrix.starts()[r]; k < matrix.starts()[r + 1]; k++) {
            first = Math.min(first, pattern.position(matrix.columns()[k]));
        }
        return first;
    }

    /**
     * Factorises, and returns the least Σ w·(a·x + offset)². Lᵀ·x at that least is written to {@code solved}. NaN if a
     * weight is negative.
     */
    public double factorise(double[] values, double[] offsets, double[] weights, SparseFactor into, double[] solved) {
        Arrays.fill(into.factor, 0);
        Arrays.fill(pivots, 0);
        Arrays.fill(solved, 0);
        double squares = 0;
        for (int r : order) {
            if (weights[r] > 0) {
                for (int k = matrix.starts()[r]; k < matrix.starts()[r + 1]; k++) {
                    row[pattern.position(matrix.columns()[k])] = values[k];
                }
                squares += rotateIn(firstPosition(r), weights[r], -offsets[r], into.factor, solved);
            } else if (weights[r] != 0) {
                return Double.NaN;
            }
        }
        Blocks.divideInto(1, pivots, into.inversePivots);
        return squares;
    }

    /** Returns the weighted square of what is left of the row's outcome, and leaves the row cleared. */
    private double rotateIn(int first, double rowWeight, double rowOutcome, double[] factor, double[] solved) {
        double weight = rowWeight;
        double outcome = rowOutcome;
        for (int j = first, next; j < pivots.length; j = next) {
            double x = weight == 0 ? 0 : row[j];
            double pivot = pivots[j] + weight * x * x;
            double kept = pivot > 0 ? pivots[j] / pivot : 1;
            double taken = pivot > 0 ? weight * x / pivot : 0;
            pivots[j] = pivot;
            weight *= kept;
            row[j] = 0;
            next = pivots.length;
            for (int p = pattern.starts[j + 1] - 1; p > pattern.starts[j]; p--) {
                int i = pattern.rows[p];
                double own = row[i];
                row[i] = weight == 0 ? 0 : own - x * factor[p];
                factor[p] = kept * factor[p] + taken * own;
                next = row[i] != 0 ? i : next;
            }
            double own = outcome;
            outcome = own - x * solved[j];
            solved[j] = kept * solved[j] + taken * own;
        }
        return weight == 0 ? 0 : weight * outcome * outcome;
    }
}
