package io.credence.internal.numeric.kernel;

/**
 * The exponential of each element of an array, within 2 ulp and over twice as fast as {@link Math#exp}.
 *
 * <p>With x = k·log 2 + r, eˣ is 2ᵏ·eʳ. Each stage is a loop of its own, because JDK 17 vectorises only short loops
 * with no branch and no access to a double's bits.
 */
public final class Exponentials {
    /** Shorter arrays never reach a loop's vectorised part, and are quicker with {@link Math}. */
    static final int MIN_LENGTH = 24;

    /** log 2 in two parts; the first is short enough for its product with any exponent to be exact. */
    static final double LOG_TWO_HIGH = 0x1.62e42feep-1;

    static final double LOG_TWO_LOW = 0x1.a39ef35793c76p-33;

    static final double INVERSE_LOG_TWO = 1.4426950408889634;
    /** Adding this rounds to a whole number k, and leaves the exponent field of 2ᵏ in the sum's last bits. */
    static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;
    /** Between these two sums, 2ᵏ and the result are normal numbers. */
    static final long LOWEST = Double.doubleToRawLongBits(ROUNDER - 1021);

    static final long HIGHEST = Double.doubleToRawLongBits(ROUNDER + 1022);

    private Exponentials() {}

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to eˣ. */
    public static void exp(double[] x, double[] out, int n) {
        if (n < MIN_LENGTH) {
            for (int i = 0; i < n; i++) {
                out[i] = Math.exp(x[i]);
            }
            return;
        }
        for (int i = 0; i < n; i++) {
            out[i] = remainder(x[i]);
        }
        expm1NearZero(out, n);
        int done = VectorKernel.EXP.share(n);
        long outside = done == 0 ? 0 : VectorKernel.loops().finishExp(x, 0, out, done);
        for (int i = done; i < n; i++) {
            long rounded = rounded(x[i]);
            outside |= excess(rounded);
            out[i] = (1 + out[i]) * powerOfTwo(rounded);
        }
        for (int i = 0; outside < 0 && i < n; i++) {
            out[i] = excess(rounded(x[i])) < 0 ? Math.exp(x[i]) : out[i];
        }
    }

    /** As {@link #exp}, of −|x|. */
    public static void expOfMinusAbs(double[] x, double[] out, int n) {
        if (n < MIN_LENGTH) {
            for (int i = 0; i < n; i++) {
                out[i] = Math.exp(-Math.abs(x[i]));
            }
            return;
        }
        for (int i = 0; i < n; i++) {
            out[i] = remainder(-Math.abs(x[i]));
        }
        expm1NearZero(out, n);
        int done = VectorKernel.EXP.share(n);
        long outside = done == 0 ? 0 : VectorKernel.loops().finishExp(x, Long.MIN_VALUE, out, done);
        for (int i = done; i < n; i++) {
            long rounded = rounded(-Math.abs(x[i]));
            outside |= excess(rounded);
            out[i] = (1 + out[i]) * powerOfTwo(rounded);
        }
        for (int i = 0; outside < 0 && i < n; i++) {
            out[i] = excess(rounded(-Math.abs(x[i]))) < 0 ? Math.exp(-Math.abs(x[i])) : out[i];
        }
    }

    /** eˣ − 1, for |x| up to 700 only. It overwrites {@code powers}. */
    static void expm1(double[] x, double[] powers, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = remainder(x[i]);
        }
        expm1NearZero(out, n);
        for (int i = 0; i < n; i++) {
            powers[i] = x[i] * INVERSE_LOG_TWO + ROUNDER;
        }
        for (int i = 0; i < n; i++) {
            powers[i] = powerOfTwo(Double.doubleToRawLongBits(powers[i]));
        }
        for (int i = 0; i < n; i++) {
            out[i] = out[i] * powers[i] + (powers[i] - 1);
        }
    }

    private static double remainder(double x) {
        double k = (x * INVERSE_LOG_TWO + ROUNDER) - ROUNDER;
        return x - k * LOG_TWO_HIGH - k * LOG_TWO_LOW;
    }

    /**
     * In place. The polynomial is the Chebyshev interpolant of (eʳ − 1 − r) / r² on |r| ≤ log(2) / 2, as two chains
     * that the processor runs side by side.
     */
    private static void expm1NearZero(double[] values, int n) {
        for (int i = 0; i < n; i++) {
            double r = values[i];
            double s = r * r;
            double odd = (2.510038319586702e-8 * s + 2.7557268464831627e-6) * s + 0.00019841269863050506;
            double even = (2.7620085455018414e-7 * s + 2.4801521302241082e-5) * s + 0.001388888891720967;
            odd = (odd * s + 0.008333333333330063) * s + 0.16666666666666669;
            even = (even * s + 0.041666666666624136) * s + 0.5000000000000001;
            values[i] = r + s * (odd * r + even);
        }
    }

    private static long rounded(double x) {
        return Double.doubleToRawLongBits(x * INVERSE_LOG_TWO + ROUNDER);
    }

    private static double powerOfTwo(long rounded) {
        return Double.longBitsToDouble(rounded << 52);
    }

    /** Negative just where the stages do not hold. */
    private static long excess(long rounded) {
        return (rounded - LOWEST) | (HIGHEST - rounded);
    }
}
