package io.credence.internal.numeric.sparse;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The factorisation L·D·Lᵀ of a sparse symmetric matrix. Unlike EJML's it finds its pattern once and takes no square
 * roots, which matters when it is redone on every sweep. Vectors are in the pattern's order of elimination.
 */
public final class SparseFactor {
    final int[] starts;
    final int[] rows;
    final double[] factor;
    final double[] inversePivots;
    private final double[] reduced;
    private final Stage[] stages;
    private final int firstUnstaged;
    private final @Nullable Supernode[] supernodes;

    public SparseFactor(SparsePattern pattern) {
        this.stages = pattern.stages();
        this.firstUnstaged = stages.length == 0 ? 0 : pattern.size();
        this.reduced = new double[pattern.entries()];
        this.starts = pattern.starts;
        this.rows = pattern.rows;
        this.factor = new double[pattern.entries()];
        this.inversePivots = new double[pattern.size()];
        this.supernodes = Supernode.of(pattern);
    }

    /** Factorises a matrix stored in the pattern. False if it is not positive definite. */
    public boolean factorise(double[] matrix) {
        System.arraycopy(matrix, 0, reduced, 0, reduced.length);
        for (Stage stage : stages) {
            if (!invertPivots(stage.first(), stage.end())) {
                return false;
            }
            int[] entries = stage.entries();
            int[] columns = stage.columns();
            for (int k = 0; k < entries.length; k++) {
                factor[entries[k]] = reduced[entries[k]] * inversePivots[columns[k]];
            }
            stage.updates().apply(factor, reduced, reduced);
        }
        for (int j = firstUnstaged; j < inversePivots.length; ) {
            Supernode block = supernodes[j];
            int end = j + (block == null ? 1 : block.width);
            if ((block != null && !block.eliminate(reduced, factor)) || !invertPivots(j, end)) {
                return false;
            }
            if (block == null) {
                eliminate(j);
            }
            j = end;
        }
        return true;
    }

    private boolean invertPivots(int first, int end) {
        for (int j = first; j < end; j++) {
            if (!(reduced[starts[j]] > 0)) {
                return false;
            }
            inversePivots[j] = 1 / reduced[starts[j]];
        }
        return true;
    }

    private void eliminate(int column) {
        int end = starts[column + 1];
        for (int p = starts[column] + 1; p < end; p++) {
            double multiplier = reduced[p] * inversePivots[column];
            for (int q = p, target = starts[rows[p]]; q < end; q++, target++) {
                target = find(rows[q], target, rows[p]);
                reduced[target] -= multiplier * reduced[q];
            }
            factor[p] = multiplier;
        }
    }

    /** Where a row is stored in a column, from a place on. A long column is likely to be full at its end. */
    private int find(int row, int from, int column) {
        if (rows[from] == row) {
            return from;
        }
        int place = Math.max(from, starts[column + 1] - (inversePivots.length - row));
        while (rows[place] != row) {
            place++;
        }
        return place;
    }

    /** Writes the entries of the inverse that lie in the pattern (Takahashi, Fagan and Chin 1973). */
    public void invert(double[] out) {
        for (int j = inversePivots.length - 1; j >= 0; j--) {
            Supernode block = supernodes[j];
            if (block != null) {
                block.invert(factor, inversePivots, out);
                j = block.first;
                continue;
            }
            int end = starts[j + 1];
            Arrays.fill(out, starts[j], end, 0);
            double diagonal = inversePivots[j];
            for (int p = starts[j] + 1; p < end; p++) {
                for (int q = p, source = starts[rows[p]]; q < end; q++, source++) {
                    source = find(rows[q], source, rows[p]);
                    out[p] -= factor[q] * out[source];
                    out[q] -= q == p ? 0 : factor[p] * out[source];
                }
                diagonal -= factor[p] * out[p];
            }
            out[starts[j]] = diagonal;
        }
    }

    /** 1/D. Never write to it. */
    public double[] inversePivots() {
        return inversePivots;
    }

    /** Overwrites x with L⁻¹·x. */
    public void solveLower(double[] x) {
        for (Stage stage : stages) {
            stage.forward().apply(factor, x, x);
        }
        for (int j = firstUnstaged; j < x.length; j++) {
            double known = x[j];
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                x[rows[p]] -= factor[p] * known;
            }
        }
    }

    /** Overwrites x with L⁻ᵀ·x. */
    public void solveUpper(double[] x) {
        for (int k = stages.length - 1; k >= 0; k--) {
            stages[k].backward().apply(factor, x, x);
        }
        for (int j = x.length - 1; j >= firstUnstaged; j--) {
            double value = x[j];
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                value -= factor[p] * x[rows[p]];
            }
            x[j] = value;
        }
    }

    /** Overwrites x with Lᵀ·x. */
    public void multiplyUpper(double[] x) {
        for (int j = 0; j < x.length; j++) {
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                x[j] += factor[p] * x[rows[p]];
            }
        }
    }
}
