package io.credence.internal.numeric.kernel;

/**
 * Dense symmetric and triangular matrices, held as arrays of rows. Every inner loop adds whole rows to another, which
 * C2 vectorises; the inner products that EJML's routines rest on, it does not.
 */
public final class Triangles {
    private Triangles() {}

    /**
     * Overwrites the upper triangle of a symmetric matrix L·D·Lᵀ with D·Lᵀ. False if it is not positive definite.
     *
     * @param inversePivots gets 1/D
     */
    public static boolean reduce(double[][] upper, double[] inversePivots, double[] scratch) {
        for (int j = 0; j < upper.length; j++) {
            for (int k = 0; k < j; k++) {
                scratch[k] = upper[k][j] * inversePivots[k];
            }
            Blocks.subtractRows(upper, scratch, 0, j, upper[j], j);
            if (!(upper[j][j] > 0)) {
                return false;
            }
            inversePivots[j] = 1 / upper[j][j];
        }
        return true;
    }
}
