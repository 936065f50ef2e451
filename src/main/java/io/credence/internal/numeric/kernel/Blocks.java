package io.credence.internal.numeric.kernel;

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
        addScaled(a, by, out, 0);
    }

    private static void addScaled(double[] a, double by, double[] out, int from) {
        for (int i = from; i < out.length; i++) {
            out[i] += a[i] * by;
        }
    }

    /** The sum of the columns, each times its coefficient. */
    public static void combine(double[][] columns, double[] coefficients, double[] out) {
        Arrays.fill(out, 0);
        addCombination(columns, coefficients, out);
    }

    /** Adds the columns, each times its coefficient. */
    static void addCombination(double[][] columns, double[] coefficients, double[] out) {
        accumulate(1, columns, coefficients, 0, columns.length, out, 0);
    }

    /** Subtracts from {@code out}, from an offset on, each row in a range times its weight. */
    public static void subtractRows(double[][] rows, double[] weights, int first, int end, double[] out, int from) {
        accumulate(-1, rows, weights, first, end, out, from);
    }

    /** Four lines at a time quarters the traffic to {@code out}. */
    private static void accumulate(
            double sign, double[][] lines, double[] weights, int first, int end, double[] out, int from) {
        int k = first;
        for (; k + 4 <= end; k += 4) {
            addFour(sign, lines, weights, k, out, from);
        }
        for (; k < end; k++) {
            addScaled(lines[k], sign * weights[k], out, from);
        }
    }

    private static void addFour(double sign, double[][] lines, double[] weights, int first, double[] out, int from) {
        double[] a = lines[first];
        double[] b = lines[first + 1];
        double[] c = lines[first + 2];
        double[] d = lines[first + 3];
        double timesA = sign * weights[first];
        double timesB = sign * weights[first + 1];
        double timesC = sign * weights[first + 2];
        double timesD = sign * weights[first + 3];
        for (int i = from; i < out.length; i++) {
            out[i] += (a[i] * timesA + b[i] * timesB) + (c[i] * timesC + d[i] * timesD);
        }
    }
}
