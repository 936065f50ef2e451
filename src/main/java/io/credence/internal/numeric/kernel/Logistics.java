package io.credence.internal.numeric.kernel;

import static io.credence.internal.numeric.kernel.Logarithms.FACTORS_IN_A_BLOCK;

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
            if (VectorKernel.suits(to - from)) {
                sum += VectorKernel.SUM_OF_SOFTPLUS.takes(to - from)
                        ? VectorKernel.loops().sumOfSoftplus(x, decay, from, to)
                        : sumOfSoftplusInLanes(x, decay, from, to);
            } else {
                sum += sumOfPositiveParts(x, from, to) + sumOfLog1p(decay, from, to);
            }
        }
        return sum;
    }

    /** One block, with the rounding of the vector form: four lanes, which take sixteen elements at a time. */
    private static double sumOfSoftplusInLanes(double[] x, double[] decay, int from, int to) {
        int grouped = to - (to - from) % 16;
        double positives = 0;
        double growth = 0;
        for (int lane = 0; lane < 4; lane++) {
            double lanePositives = 0;
            double laneGrowth = 0;
            for (int i = from + lane; i < grouped; i += 16) {
                lanePositives += (positivePart(x[i]) + positivePart(x[i + 4]))
                        + (positivePart(x[i + 8]) + positivePart(x[i + 12]));
                laneGrowth = compound(
                        laneGrowth, compound(compound(decay[i], decay[i + 4]), compound(decay[i + 8], decay[i + 12])));
            }
            positives += lanePositives;
            growth = compound(growth, laneGrowth);
        }
        return withRest(positives, growth, x, decay, grouped, to);
    }

    /** A block's sum, from its lanes' totals and the few elements that they left. */
    static double withRest(double positives, double growth, double[] x, double[] decay, int from, int to) {
        return (positives + sumOfPositiveParts(x, from, to)) + Logs.log1p(compound(growth, growth(decay, from, to)));
    }

    private static double sumOfPositiveParts(double[] x, int from, int to) {
        double positives = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            positives +=
                    (positivePart(x[i]) + positivePart(x[i + 1])) + (positivePart(x[i + 2]) + positivePart(x[i + 3]));
        }
        for (; i < to; i++) {
            positives += positivePart(x[i]);
        }
        return positives;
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
        return Logs.log1p(growth(small, from, to));
    }

    private static double growth(double[] small, int from, int to) {
        double growth = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            growth = compound(growth, compound(compound(small[i], small[i + 1]), compound(small[i + 2], small[i + 3])));
        }
        for (; i < to; i++) {
            growth = compound(growth, small[i]);
        }
        return growth;
    }

    /** Without a branch, which a mixture's rows would mispredict. */
    private static double larger(double a, double b) {
        long takeB = Double.doubleToRawLongBits(a - b) >> 63;
        return Double.longBitsToDouble(
                (Double.doubleToRawLongBits(a) & ~takeB) | (Double.doubleToRawLongBits(b) & takeB));
    }

    /** (1 + a)(1 + b) − 1, which keeps the digits of terms too small to change 1. */
    static double compound(double a, double b) {
        return a * (1 + b) + b;
    }

    /** Outside a vectorised loop, {@link Math#max} takes several times as long. */
    private static double positivePart(double x) {
        long bits = Double.doubleToRawLongBits(x);
        return Double.longBitsToDouble(bits & ~(bits >> 63));
    }
}
