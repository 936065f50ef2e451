package io.credence.internal.kernel;

/**
 * The factorisation L·D·Lᵀ of a sparse symmetric matrix. Unlike EJML's it finds its pattern once and takes no square
 * roots, which matters when it is redone on every sweep. Vectors are in the pattern's order of elimination.
 */
public final class SparseFactor {
    /** A pivot that is this small a share of its diagonal is rounding error. */
    private static final double SMALLEST_PIVOT = 1e-13;

    private final int[] starts;
    private final int[] rows;
    private final double[] factor;
    private final double[] inversePivots;

    public SparseFactor(SparsePattern pattern) {
        this.starts = pattern.starts;
        this.rows = pattern.rows;
        this.factor = new double[pattern.entries()];
        this.inversePivots = new double[pattern.size()];
    }

    /** Factorises a matrix stored in the pattern. Returns -1, or the position at which it is not positive definite. */
    public int factorise(double[] matrix) {
        System.arraycopy(matrix, 0, factor, 0, factor.length);
        for (int j = 0; j < inversePivots.length; j++) {
            double pivot = factor[starts[j]];
            if (!(pivot > SMALLEST_PIVOT * Math.abs(matrix[starts[j]]))) {
                return j;
            }
            double inverse = 1 / pivot;
            inversePivots[j] = inverse;
            int end = starts[j + 1];
            for (int p = starts[j] + 1; p < end; p++) {
                double multiplier = factor[p] * inverse;
                int target = starts[rows[p]];
                for (int q = p; q < end; q++, target++) {
                    while (rows[target] != rows[q]) {
                        target++;
                    }
                    factor[target] -= multiplier * factor[q];
                }
                factor[p] = multiplier;
            }
        }
        return -1;
    }

    /** 1/D. Never write to it. */
    public double[] inversePivots() {
        return inversePivots;
    }

    /** Overwrites x with L⁻¹·x. */
    public void solveLower(double[] x) {
        for (int j = 0; j < x.length; j++) {
            double known = x[j];
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                x[rows[p]] -= factor[p] * known;
            }
        }
    }

    /** Overwrites x with L⁻ᵀ·x. */
    public void solveUpper(double[] x) {
        for (int j = x.length - 1; j >= 0; j--) {
            double value = x[j];
            for (int p = starts[j] + 1; p < starts[j + 1]; p++) {
                value -= factor[p] * x[rows[p]];
            }
            x[j] = value;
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
