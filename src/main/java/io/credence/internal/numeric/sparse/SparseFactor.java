package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.kernel.Triangles;

/**
 * The factorisation L·D·Lᵀ of a sparse symmetric matrix. Unlike EJML's it finds its pattern once and takes no square
 * roots, which matters when it is redone on every sweep. Vectors are in the pattern's order of elimination.
 */
public final class SparseFactor {
    /** A pivot that is this small a share of its diagonal is rounding error. */
    private static final double SMALLEST_PIVOT = 1e-13;

    /** A full corner of this size repays being copied into dense rows. */
    private static final int SMALLEST_CORNER = 32;

    private final int[] starts;
    private final int[] rows;
    private final double[] factor;
    private final double[] reduced;
    private final double[] inversePivots;
    private final Stage[] stages;
    private final int firstUnstaged;

    /** From this column on the factor is full. */
    private final int firstFull;

    private final double[][] corner;
    private final double[] cornerPivots;
    private final double[] scratch;

    public SparseFactor(SparsePattern pattern) {
        this.stages = Stage.of(pattern);
        this.firstUnstaged = stages.length == 0 ? 0 : pattern.size();
        this.reduced = new double[pattern.entries()];
        this.starts = pattern.starts.clone();
        this.rows = pattern.rows;
        this.factor = new double[pattern.entries()];
        this.inversePivots = new double[pattern.size()];
        int full = 0;
        while (full < pattern.size() && starts[pattern.size() - full] - starts[pattern.size() - full - 1] == full + 1) {
            full++;
        }
        this.firstFull = pattern.size() - full;
        int dense = stages.length == 0 && full >= SMALLEST_CORNER ? full : 0;
        this.corner = new double[dense][dense];
        this.cornerPivots = new double[dense];
        this.scratch = new double[dense];
    }

    /** Factorises a matrix stored in the pattern. False if it is not positive definite. */
    public boolean factorise(double[] matrix) {
        System.arraycopy(matrix, 0, reduced, 0, reduced.length);
        for (Stage stage : stages) {
            if (!invertPivots(matrix, stage.first(), stage.end())) {
                return false;
            }
            int[] entries = stage.entries();
            int[] columns = stage.columns();
            for (int k = 0; k < entries.length; k++) {
                factor[entries[k]] = reduced[entries[k]] * inversePivots[columns[k]];
            }
            stage.updates().apply(factor, reduced, reduced);
        }
        for (int j = firstUnstaged; j < inversePivots.length - corner.length; j++) {
            if (!invertPivots(matrix, j, j + 1)) {
                return false;
            }
            eliminate(j);
        }
        return corner.length == 0 || factoriseCorner(matrix);
    }

    private boolean factoriseCorner(double[] matrix) {
        for (int j = 0; j < corner.length; j++) {
            System.arraycopy(reduced, starts[firstFull + j], corner[j], j, corner.length - j);
        }
        if (!Triangles.reduce(corner, cornerPivots, scratch)) {
            return false;
        }
        for (int j = 0; j < corner.length; j++) {
            int offset = starts[firstFull + j] - j;
            reduced[offset + j] = corner[j][j];
            for (int i = j + 1; i < corner.length; i++) {
                factor[offset + i] = corner[j][i] * cornerPivots[j];
            }
        }
        return invertPivots(matrix, firstFull, inversePivots.length);
    }

    private boolean invertPivots(double[] matrix, int first, int end) {
        for (int j = first; j < end; j++) {
            double pivot = reduced[starts[j]];
            if (!(pivot > SMALLEST_PIVOT * Math.abs(matrix[starts[j]]))) {
                return false;
            }
            inversePivots[j] = 1 / pivot;
        }
        return true;
    }

    private void eliminate(int column) {
        int end = starts[column + 1];
        for (int p = starts[column] + 1; p < end; p++) {
            double multiplier = reduced[p] * inversePivots[column];
            int target = starts[rows[p]];
            if (rows[p] >= firstFull) {
                int offset = target - rows[p];
                for (int q = p; q < end; q++) {
                    reduced[offset + rows[q]] -= multiplier * reduced[q];
                }
            } else {
                for (int q = p; q < end; q++, target++) {
                    while (rows[target] != rows[q]) {
                        target++;
                    }
                    reduced[target] -= multiplier * reduced[q];
                }
            }
            factor[p] = multiplier;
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

    /** The diagonal entry of a matrix stored in the pattern. */
    public double diagonal(double[] matrix, int position) {
        return matrix[starts[position]];
    }

    /** Subtracts a multiple of the part of a matrix's column below the diagonal from x. */
    public void subtractColumn(double[] matrix, int position, double multiple, double[] x) {
        for (int p = starts[position] + 1; p < starts[position + 1]; p++) {
            x[rows[p]] -= multiple * matrix[p];
        }
    }
}
