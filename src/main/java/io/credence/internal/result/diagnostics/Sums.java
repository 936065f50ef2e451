package io.credence.internal.result.diagnostics;

/** Sums over a range of {@code x * scale - centre}, in two parts so that an addition need not wait for the last. */
final class Sums {
    private Sums() {}

    static double ofDeviations(double[] x, int from, int to, double scale, double centre) {
        double even = 0;
        double odd = 0;
        int i = from;
        for (; i < to - 1; i += 2) {
            even += x[i] * scale - centre;
            odd += x[i + 1] * scale - centre;
        }
        return even + odd + (i < to ? x[i] * scale - centre : 0);
    }

    static double ofSquaredDeviations(double[] x, int from, int to, double scale, double centre) {
        double even = 0;
        double odd = 0;
        int i = from;
        for (; i < to - 1; i += 2) {
            even += square(x[i] * scale - centre);
            odd += square(x[i + 1] * scale - centre);
        }
        return even + odd + (i < to ? square(x[i] * scale - centre) : 0);
    }

    private static double square(double x) {
        return x * x;
    }
}
