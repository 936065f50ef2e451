package io.credence.internal.numeric.kernel;

import java.util.Arrays;
import java.util.Optional;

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

    /** Solves a symmetric system from its upper triangle, each row followed by its right side. It overwrites them. */
    public static Optional<double[]> solve(double[][] upper) {
        int size = upper.length;
        double[] inversePivots = new double[size];
        double[] x = new double[size];
        if (!reduce(upper, inversePivots, x)) {
            return Optional.empty();
        }
        Arrays.fill(x, 0);
        for (int j = size - 1; j >= 0; j--) {
            double rest = upper[j][size];
            for (int k = j + 1; k < size; k++) {
                rest -= upper[j][k] * x[k];
            }
            x[j] = rest * inversePivots[j];
        }
        return Optional.of(x);
    }
}
