package io.credence.internal.kernel;

import java.util.Arrays;

/** Elementwise arithmetic, in loops that C2 vectorises: whole arrays, one index, and {@code out} sets the length. */
public final class Blocks {
    private Blocks() {}

    public static void add(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] + b[i];
        }
    }

    public static void subtract(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] - b[i];
        }
    }

    public static void multiply(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] * b[i];
        }
    }

    public static void divide(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] / b[i];
        }
    }

    public static void shift(double[] a, double by, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] + by;
        }
    }

    public static void scale(double[] a, double by, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] * by;
        }
    }

    public static void subtractFrom(double from, double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = from - a[i];
        }
    }

    public static void divideBy(double[] a, double divisor, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] / divisor;
        }
    }

    public static void divideInto(double dividend, double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = dividend / a[i];
        }
    }

    public static void sqrt(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.sqrt(a[i]);
        }
    }

    public static void abs(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.abs(a[i]);
        }
    }

    public static void floor(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.floor(a[i]);
        }
    }

    public static void min(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.min(a[i], b[i]);
        }
    }

    public static void max(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.max(a[i], b[i]);
        }
    }

    public static void atMost(double[] a, double bound, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.min(a[i], bound);
        }
    }

    public static void atLeast(double[] a, double bound, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.max(a[i], bound);
        }
    }

    /** {@code then} where the condition is not 0, with no branch to mispredict. Any input may be one number. */
    public static void choose(double[] condition, double[] then, double[] otherwise, double[] out) {
        int inCondition = condition.length == 1 ? 0 : -1;
        int inThen = then.length == 1 ? 0 : -1;
        int inOtherwise = otherwise.length == 1 ? 0 : -1;
        for (int i = 0; i < out.length; i++) {
            long taken = -(Double.doubleToRawLongBits(condition[i & inCondition]) & Long.MAX_VALUE) >> 63;
            long yes = Double.doubleToRawLongBits(then[i & inThen]);
            long no = Double.doubleToRawLongBits(otherwise[i & inOtherwise]);
            out[i] = Double.longBitsToDouble(no ^ ((yes ^ no) & taken));
        }
    }

    /** Adds {@code by} times {@code a} to {@code out}. */
    public static void addScaled(double[] a, double by, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += a[i] * by;
        }
    }

    /** The sum of the columns, each times its coefficient. */
    public static void combine(double[][] columns, double[] coefficients, double[] out) {
        Arrays.fill(out, 0);
        addCombination(columns, coefficients, out);
    }

    /** Adds the columns, each times its coefficient. Four at a time quarters the traffic to {@code out}. */
    static void addCombination(double[][] columns, double[] coefficients, double[] out) {
        int j = 0;
        for (; j + 4 <= columns.length; j += 4) {
            addFour(columns, coefficients, j, out);
        }
        for (; j < columns.length; j++) {
            addScaled(columns[j], coefficients[j], out);
        }
    }

    private static void addFour(double[][] columns, double[] coefficients, int first, double[] out) {
        double[] a = columns[first];
        double[] b = columns[first + 1];
        double[] c = columns[first + 2];
        double[] d = columns[first + 3];
        double timesA = coefficients[first];
        double timesB = coefficients[first + 1];
        double timesC = coefficients[first + 2];
        double timesD = coefficients[first + 3];
        for (int i = 0; i < out.length; i++) {
            out[i] += (a[i] * timesA + b[i] * timesB) + (c[i] * timesC + d[i] * timesD);
        }
    }
}
