package io.credence.internal.kernel;

import java.util.Arrays;

/** Horner's rule on arrays, eight coefficients to a loop: C2 does not vectorise much longer ones. */
final class Polynomials {
    private Polynomials() {}

    /** The coefficients come highest power first, and their number is a multiple of eight. */
    static void evaluate(double[] coefficients, double[] x, double[] out, int n) {
        Arrays.fill(out, 0, n, 0);
        for (int first = 0; first < coefficients.length; first += 8) {
            takeEight(coefficients, first, x, out, n);
        }
    }

    private static void takeEight(double[] coefficients, int first, double[] x, double[] out, int n) {
        double c7 = coefficients[first];
        double c6 = coefficients[first + 1];
        double c5 = coefficients[first + 2];
        double c4 = coefficients[first + 3];
        double c3 = coefficients[first + 4];
        double c2 = coefficients[first + 5];
        double c1 = coefficients[first + 6];
        double c0 = coefficients[first + 7];
        for (int i = 0; i < n; i++) {
            double t = x[i];
            double upper = (((out[i] * t + c7) * t + c6) * t + c5) * t + c4;
            out[i] = (((upper * t + c3) * t + c2) * t + c1) * t + c0;
        }
    }
}
