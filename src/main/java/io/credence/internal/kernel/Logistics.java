package io.credence.internal.kernel;

import static io.credence.internal.kernel.Logarithms.FACTORS_IN_A_BLOCK;

/** The logistic function and softplus of arrays, within 3 ulp. All start from exp(−|x|), which cannot overflow. */
public final class Logistics {
    private Logistics() {}

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to log(1 + eˣ). */
    public static void softplus(double[] x, double[] out, int n) {
        Exponentials.expOfMinusAbs(x, out, n);
        Logarithms.log1pNearZero(out, n);
        softplusGiven(x, out, out, n);
    }

    /** log(1 + d) of every d from 0 to 1. */
    public static void log1pOfDecay(double[] decay, double[] out) {
        System.arraycopy(decay, 0, out, 0, out.length);
        Logarithms.log1pNearZero(out, out.length);
    }

    /** {@link #softplus} of every element, from its log(1 + exp(−|x|)). */
    public static void softplusGiven(double[] x, double[] excess, double[] out) {
        softplusGiven(x, excess, out, out.length);
    }

    private static void softplusGiven(double[] x, double[] excess, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = excess[i] + Math.max(x[i], 0);
        }
    }

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to 1 / (1 + e⁻ˣ). */
    public static void invLogit(double[] x, double[] out, int n) {
        Exponentials.expOfMinusAbs(x, out, n);
        invLogitGiven(x, out, out, n);
    }

    /** {@link #invLogit} of every element, from its exp(−|x|). */
    public static void invLogitGiven(double[] x, double[] decay, double[] out) {
        invLogitGiven(x, decay, out, out.length);
    }

    private static void invLogitGiven(double[] x, double[] decay, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            double numerator = Math.max(decay[i], Math.min(x[i] * 0x1p60, 1)); // x < 0 ? e : 1, with no branch.
            out[i] = numerator / (1 + decay[i]);
        }
    }

    /** log(eᵃ + eᵇ) of every pair, from its exp(−|a − b|). */
    public static void logAddExpGiven(double[] a, double[] b, double[] decay, double[] out) {
        log1pOfDecay(decay, out);
        for (int i = 0; i < out.length; i++) {
            out[i] += Math.max(a[i], b[i]);
        }
        if (Double.isNaN(Reductions.sum(out))) { // Two equal infinities have no difference.
            for (int i = 0; i < out.length; i++) {
                out[i] = Logs.logAddExp(a[i], b[i]);
            }
        }
    }

    /** The sum of log(1 + eˣ), from each exp(−|x|), with one logarithm for each block. */
    public static double sumOfSoftplus(double[] x, double[] decay) {
        double sum = 0;
        for (int from = 0; from < x.length; from += FACTORS_IN_A_BLOCK) {
            int to = from + Math.min(FACTORS_IN_A_BLOCK, x.length - from);
            double positives = 0;
            int i = from;
            for (; i < to - 3; i += 4) {
                positives += (positivePart(x[i]) + positivePart(x[i + 1]))
                        + (positivePart(x[i + 2]) + positivePart(x[i + 3]));
            }
            for (; i < to; i++) {
                positives += positivePart(x[i]);
            }
            sum += positives + sumOfLog1p(decay, from, to);
        }
        return sum;
    }

    /** The sum of log(eᵃ + eᵇ), from each exp(−|a − b|), with one logarithm for each block. */
    public static double sumOfLogAddExp(double[] a, double[] b, double[] decay) {
        double sum = 0;
        for (int from = 0; from < a.length; from += FACTORS_IN_A_BLOCK) {
            int to = from + Math.min(FACTORS_IN_A_BLOCK, a.length - from);
            double logs = sumOfLog1p(decay, from, to);
            boolean defined = !Double.isNaN(logs);
            double rest = 0;
            for (int i = from; i < to; i++) {
                rest += defined ? larger(a[i], b[i]) : Logs.logAddExp(a[i], b[i]);
            }
            sum += defined ? rest + logs : rest;
        }
        return sum;
    }

    /** For one block of numbers from 0 to 1. */
    private static double sumOfLog1p(double[] small, int from, int to) {
        double growth = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            growth = compound(growth, compound(compound(small[i], small[i + 1]), compound(small[i + 2], small[i + 3])));
        }
        for (; i < to; i++) {
            growth = compound(growth, small[i]);
        }
        return Logs.log1p(growth);
    }

    /** Without a branch, which a mixture's rows would mispredict. */
    private static double larger(double a, double b) {
        long takeB = Double.doubleToRawLongBits(a - b) >> 63;
        return Double.longBitsToDouble(
                (Double.doubleToRawLongBits(a) & ~takeB) | (Double.doubleToRawLongBits(b) & takeB));
    }

    /** (1 + a)(1 + b) − 1, which keeps the digits of terms too small to change 1. */
    private static double compound(double a, double b) {
        return a * (1 + b) + b;
    }

    /** Outside a vectorised loop, {@link Math#max} takes several times as long. */
    private static double positivePart(double x) {
        long bits = Double.doubleToRawLongBits(x);
        return Double.longBitsToDouble(bits & ~(bits >> 63));
    }
}
