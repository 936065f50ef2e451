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
    private final Panels panels;
    private final Sources sources;
    private final Border border;

    /** By their first columns. */
    private final @Nullable Supernode[] supernodes;

    /** One column at a time, spread out by row. */
    private final double[] spread;

    public SparseFactor(SparsePattern pattern) {
        this.stages = pattern.stages();
        this.firstUnstaged = stages.length == 0 ? 0 : pattern.size();
        this.reduced = new double[pattern.entries()];
        this.starts = pattern.starts;
        this.rows = pattern.rows;
        this.factor = new double[pattern.entries()];
        this.inversePivots = new double[pattern.size()];
        this.panels = pattern.panels();
        this.sources = pattern.sources();
        this.border = new Border(pattern, sources.border());
        this.spread = new double[pattern.size()];
        this.supernodes = new Supernode[pattern.size()];
        for (int j = 0; j < supernodes.length; j = panels.end(j)) {
            supernodes[j] = panels.isAlone(j) ? null : new Supernode(pattern, j);
        }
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
        int corner = sources.border().first();
        for (int j = firstUnstaged; j < inversePivots.length; j = panels.end(j)) {
            if (j <= corner && corner < panels.end(j)) {
                border.subtractFromCorner(reduced, inversePivots);
            }
            for (int column = j; column < panels.end(j); column++) {
                takeUpdates(column);
            }
            Supernode block = supernodes[j];
            if (!(block == null ? divideByPivot(j) : block.factorise(reduced, factor, inversePivots))) {
                return false;
            }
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

    private boolean divideByPivot(int column) {
        double inverse = 1 / reduced[starts[column]];
        inversePivots[column] = inverse;
        for (int p = starts[column] + 1; p < starts[column + 1]; p++) {
            factor[p] = reduced[p] * inverse;
        }
        return reduced[starts[column]] > 0;
    }

    /** Each earlier column's rows from here on are among this one's, so no update has to search for its place. */
    private void takeUpdates(int column) {
        int from = sources.unbordered()[column];
        int to = sources.starts()[column + 1];
        if (from == to) {
            return;
        }
        spreadOut(reduced, column);
        for (int s = from; s < to; s++) {
            int source = sources.columns()[s];
            int p = sources.entries()[s];
            Supernode block = supernodes[source];
            if (block != null) {
                block.subtractFrom(spread, p - starts[source]);
                continue;
            }
            double multiplier = factor[p];
            for (int q = p, end = starts[source + 1]; q < end; q++) {
                spread[rows[q]] -= multiplier * reduced[q];
            }
        }
        for (int p = starts[column]; p < starts[column + 1]; p++) {
            reduced[p] = spread[rows[p]];
        }
    }

    private void spreadOut(double[] matrix, int column) {
        for (int p = starts[column]; p < starts[column + 1]; p++) {
            spread[rows[p]] = matrix[p];
        }
    }

    /** Writes the entries of the inverse that lie in the pattern (Takahashi, Fagan and Chin 1973). */
    public void invert(double[] out) {
        Arrays.fill(out, 0, factor.length, 0);
        for (int j = inversePivots.length - 1; j >= 0; j--) {
            Supernode block = supernodes[panels.start(j)];
            if (block != null) {
                block.invert(j, factor, inversePivots[j], out);
            } else {
                double diagonal = inversePivots[j];
                for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                    diagonal -= factor[p] * out[p];
                }
                out[starts[j]] = diagonal;
            }
            passBack(j, out);
        }
    }

    /** Gives the earlier columns of the inverse what they take from this one. */
    private void passBack(int column, double[] inverse) {
        spreadOut(inverse, column);
        for (int s = sources.starts()[column]; s < sources.starts()[column + 1]; s++) {
            int source = sources.columns()[s];
            int p = sources.entries()[s];
            Supernode block = supernodes[source];
            if (block != null) {
                block.noteInverse(spread, p - starts[source]);
                continue;
            }
            double multiplier = factor[p];
            double sum = multiplier * spread[column];
            for (int q = p + 1, end = starts[source + 1]; q < end; q++) {
                sum += factor[q] * spread[rows[q]];
                inverse[q] -= multiplier * spread[rows[q]];
            }
            inverse[p] -= sum;
        }
    }

    /** L, as the pattern's entries. The diagonal's are not used. */
    public double[] lower() {
        return factor;
    }

    /** 1/D. */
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
            // Two sums do not wait on each other. The nearest row, which was only just found, comes last.
            double even = x[j];
            double odd = 0;
            int p = starts[j + 1] - 1;
            for (; p > starts[j] + 1; p -= 2) {
                even -= factor[p] * x[rows[p]];
                odd -= factor[p - 1] * x[rows[p - 1]];
            }
            x[j] = p > starts[j] ? even + odd - factor[p] * x[rows[p]] : even + odd;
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
