package io.credence.internal.kernel;

import static io.credence.internal.kernel.Logarithms.FACTORS_IN_A_BLOCK;

/** The logistic function and softplus of arrays, within 3 ulp. All start from exp(−|x|), which cannot overflow. */
public final class Logistics {
    private Logistics() {}

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to log(1 + eˣ). */
    public static void softplus(double[] x, double[] out, int n) {
        Exponentials.expOfMinusAbs(x, out, n);
        Logarithms.log1pNearZero(out, n);
        for (int i = 0; i < n; i++) {
            out[i] += Math.max(x[i], 0);
        }
    }

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to 1 / (1 + e⁻ˣ). */
    public static void invLogit(double[] x, double[] out, int n) {
        Exponentials.expOfMinusAbs(x, out, n);
        invLogitGiven(x, out, n);
    }

    /**
     * Finishes {@link #invLogit} in place, from the exp(−|x|) that {@link #sumOfSoftplus} leaves in its scratch. So a
     * logistic likelihood and its gradient share one exponential.
     */
    public static void invLogitGiven(double[] x, double[] scratch, int n) {
        for (int i = 0; i < n; i++) {
            double numerator = Math.max(scratch[i], Math.min(x[i] * 0x1p60, 1)); // x < 0 ? e : 1, with no branch.
            scratch[i] = numerator / (1 + scratch[i]);
        }
    }

    /**
     * The sum of log(1 + eˣ) over the first n elements, with one logarithm for each block of them.
     *
     * @param scratch at least n long and not {@code x}; left holding exp(−|x|)
     */
    public static double sumOfSoftplus(double[] x, double[] scratch, int n) {
        Exponentials.expOfMinusAbs(x, scratch, n);
        double sum = 0;
        for (int from = 0; from < n; from += FACTORS_IN_A_BLOCK) {
            sum += sumOfBlock(x, scratch, from, from + Math.min(FACTORS_IN_A_BLOCK, n - from));
        }
        return sum;
    }

    private static double sumOfBlock(double[] x, double[] small, int from, int to) {
        double positives = 0;
        double growth = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            positives +=
                    (positivePart(x[i]) + positivePart(x[i + 1])) + (positivePart(x[i + 2]) + positivePart(x[i + 3]));
            growth = compound(growth, compound(compound(small[i], small[i + 1]), compound(small[i + 2], small[i + 3])));
        }
        for (; i < to; i++) {
            positives += positivePart(x[i]);
            growth = compound(growth, small[i]);
        }
        return positives + Logs.log1p(growth);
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
