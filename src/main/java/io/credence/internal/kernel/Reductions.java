package io.credence.internal.kernel;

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
        for (int j = grouped - 4; j >= 0; j -= 4) {
            if (!VectorKernel.mayTake(a.length)) {
                fourDots(a, columns, j, out);
            } else if (VectorKernel.FOUR_DOTS.takes(a.length)) {
                VectorKernel.loops().addFourDots(a, columns, j, out);
            } else {
                twoDots(a, columns, j, out);
                twoDots(a, columns, j + 2, out);
            }
        }
    }

    /** Each with the rounding of {@link #dot}, as the vector form has. */
    private static void twoDots(double[] a, double[][] columns, int first, double[] out) {
        double[] b = columns[first];
        double[] c = columns[first + 1];
        double b0 = 0;
        double b1 = 0;
        double b2 = 0;
        double b3 = 0;
        double c0 = 0;
        double c1 = 0;
        double c2 = 0;
        double c3 = 0;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            b0 += a[i] * b[i];
            c0 += a[i] * c[i];
            b1 += a[i + 1] * b[i + 1];
            c1 += a[i + 1] * c[i + 1];
            b2 += a[i + 2] * b[i + 2];
            c2 += a[i + 2] * c[i + 2];
            b3 += a[i + 3] * b[i + 3];
            c3 += a[i + 3] * c[i + 3];
        }
        for (; i < a.length; i++) {
            b0 += a[i] * b[i];
            c0 += a[i] * c[i];
        }
        out[first] += (b0 + b1) + (b2 + b3);
        out[first + 1] += (c0 + c1) + (c2 + c3);
    }

    private static void fourDots(double[] a, double[][] columns, int first, double[] out) {
        double[] c0 = columns[first];
        double[] c1 = columns[first + 1];
        double[] c2 = columns[first + 2];
        double[] c3 = columns[first + 3];
        double s0 = 0;
        double s1 = 0;
        double s2 = 0;
        double s3 = 0;
        for (int i = 0; i < a.length; i++) {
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
