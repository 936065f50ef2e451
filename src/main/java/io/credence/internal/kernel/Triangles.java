package io.credence.internal.kernel;

/**
 * Dense symmetric and triangular matrices, held as arrays of rows. Every inner loop adds whole rows to another, which
 * C2 vectorises; the inner products that EJML's routines rest on, it does not.
 */
public final class Triangles {
    private Triangles() {}

    /** Subtracts from {@code out}, from an offset on, each row in a range times its weight. */
    public static void subtractRows(double[][] rows, double[] weights, int first, int end, double[] out, int from) {
        int k = first;

        for (; k + 4 <= end; k += 4) {
            subtractFour(rows, weights, k, out, from);
        }
        for (; k < end; k++) {
            double[] row = rows[k];
            double weight = weights[k];
            for (int i = from; i < out.length; i++) {
                out[i] -= weight * row[i];
            }
        }
    }

    private static void subtractFour(double[][] rows, double[] weights, int first, double[] out, int from) {
        double[] a = rows[first];
        double[] b = rows[first + 1];
        double[] c = rows[first + 2];
        double[] d = rows[first + 3];
        double timesA = weights[first];
        double timesB = weights[first + 1];
        double timesC = weights[first + 2];
        double timesD = weights[first + 3];
        for (int i = from; i < out.length; i++) {
            out[i] -= (a[i] * timesA + b[i] * timesB) + (c[i] * timesC + d[i] * timesD);
        }
    }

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
            subtractRows(upper, scratch, 0, j, upper[j], j);
            if (!(upper[j][j] > 0)) {
                return false;
            }
            inversePivots[j] = 1 / upper[j][j];
        }
        return true;
    }
}
