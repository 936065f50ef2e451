package io.credence.internal.numeric.kernel;

import java.util.Arrays;

/** Polynomials of arrays, by Estrin's scheme. Whether C2 vectorises Horner's depends on the JDK and the processor. */
final class Polynomials {
    private Polynomials() {}

    /** The coefficients come highest power first, and their number is a multiple of four. */
    static void evaluate(double[] coefficients, double[] x, double[] out, int n) {
        Arrays.fill(out, 0, n, 0);
        for (int first = 0; first < coefficients.length; first += 4) {
            takeFour(coefficients, first, x, out, n);
        }
    }

    private static void takeFour(double[] coefficients, int first, double[] x, double[] out, int n) {
        double c3 = coefficients[first];
        double c2 = coefficients[first + 1];
        double c1 = coefficients[first + 2];
        double c0 = coefficients[first + 3];
        for (int i = 0; i < n; i++) {
            double t = x[i];
            double square = t * t;
            out[i] = (out[i] * square + (c3 * t + c2)) * square + (c1 * t + c0);
        }
    }
}
