package io.credence.internal.numeric.kernel;

/** Sums over arrays. Four partial sums hide the adder's latency, and fix the order of rounding. */
public final class Reductions {
    private Reductions() {}

    public static double sum(double[] a) {
        return sum(a, 0, a.length);
    }

    public static double sum(double[] a, int from, int to) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            s0 += a[i];
            s1 += a[i + 1];
            s2 += a[i + 2];
            s3 += a[i + 3];
        }
        for (; i < to; i++) {
            s0 += a[i];
        }
        return (s0 + s1) + (s2 + s3);
    }

    public static boolean hasNaN(double[] a) {
        if (Double.isNaN(sum(a))) { // As it also is for opposite infinities.
            for (double value : a) {
                if (Double.isNaN(value)) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Adds the product of a vector with each column. Four at a time share its loads. The last come first: a gradient
     * has just read them, so they may still be in cache.
     */
    public static void addDots(double[] a, double[][] columns, double[] out) {
        int grouped = columns.length - columns.length % 4;
        for (int j = columns.length - 1; j >= grouped; j--) {
            out[j] += dot(a, columns[j]);
        }
        int inLanes = VectorKernel.suits(a.length) ? a.length - a.length % 4 : 0;
        for (int j = grouped - 4; j >= 0; j -= 4) {
            if (VectorKernel.FOUR_DOTS.takes(inLanes)) {
                VectorKernel.loops().addFourDots(a, columns, j, inLanes, out);
            } else if (inLanes > 0) {
                fourDotsInLanes(a, columns, j, inLanes, out);
            }
            if (inLanes < a.length) {
                fourDots(a, columns, j, inLanes, out);
            }
        }
    }

    /** The first n elements, with the rounding of the vector form: each of its four lanes in turn. */
    private static void fourDotsInLanes(double[] a, double[][] columns, int first, int n, double[] out) {
        double[] c0 = columns[first];
        double[] c1 = columns[first + 1];
        double[] c2 = columns[first + 2];
        double[] c3 = columns[first + 3];
        for (int lane = 0; lane < 4; lane++) {
            double s0 = 0;
            double s1 = 0;
            double s2 = 0;
            double s3 = 0;
            for (int i = lane; i < n; i += 4) {
                s0 += a[i] * c0[i];
                s1 += a[i] * c1[i];
                s2 += a[i] * c2[i];
                s3 += a[i] * c3[i];
            }
            out[first] += s0;
            out[first + 1] += s1;
            out[first + 2] += s2;
            out[first + 3] += s3;
        }
    }

    private static void fourDots(double[] a, double[][] columns, int first, int from, double[] out) {
        double[] c0 = columns[first];
        double[] c1 = columns[first + 1];
        double[] c2 = columns[first + 2];
        double[] c3 = columns[first + 3];
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        for (int i = from; i < a.length; i++) {
            s0 += a[i] * c0[i];
            s1 += a[i] * c1[i];
            s2 += a[i] * c2[i];
            s3 += a[i] * c3[i];
        }
        out[first] += s0;
        out[first + 1] += s1;
        out[first + 2] += s2;
        out[first + 3] += s3;
    }

    public static double dot(double[] a, double[] b) {
        return dot(a, b, a.length);
    }

    public static double dot(double[] a, double[] b, int count) {
        return VectorKernel.DOT.takes(count) ? VectorKernel.loops().dot(a, b, count) : plainDot(a, b, count);
    }

    static double plainDot(double[] a, double[] b, int count) {
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        int i = 0;
        for (; i < count - 3; i += 4) {
            s0 += a[i] * b[i];
            s1 += a[i + 1] * b[i + 1];
            s2 += a[i + 2] * b[i + 2];
            s3 += a[i + 3] * b[i + 3];
        }
        for (; i < count; i++) {
            s0 += a[i] * b[i];
        }
        return (s0 + s1) + (s2 + s3);
    }
}
