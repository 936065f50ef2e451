package io.credence.internal.kernel;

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

    private static final double INVERSE_LOG_TWO = 1.4426950408889634;
    /** Adding this rounds to a whole number k, and leaves the exponent field of 2ᵏ in the sum's last bits. */
    private static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;
    /** Up to here, 2ᵏ and the result are normal numbers. */
    private static final double MAX_ARGUMENT = 708;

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
        expNearZero(out, n);
        for (int i = 0; i < n; i++) {
            out[i] = scaled(x[i], out[i]);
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
        expNearZero(out, n);
        for (int i = 0; i < n; i++) {
            out[i] = scaled(-Math.abs(x[i]), out[i]);
        }
    }

    private static double remainder(double x) {
        double k = (x * INVERSE_LOG_TWO + ROUNDER) - ROUNDER;
        return x - k * LOG_TWO_HIGH - k * LOG_TWO_LOW;
    }

    /** In place. The polynomial is the Chebyshev interpolant of (eʳ − 1 − r) / r² on |r| ≤ log(2) / 2. */
    private static void expNearZero(double[] values, int n) {
        for (int i = 0; i < n; i++) {
            double r = values[i];
            double p = 2.510038319586702e-8;
            p = p * r + 2.7620085455018414e-7;
            p = p * r + 2.7557268464831627e-6;
            p = p * r + 2.4801521302241082e-5;
            p = p * r + 0.00019841269863050506;
            p = p * r + 0.001388888891720967;
            p = p * r + 0.008333333333330063;
            p = p * r + 0.041666666666624136;
            p = p * r + 0.16666666666666669;
            p = p * r + 0.5000000000000001;
            values[i] = 1 + (r + r * r * p);
        }
    }

    private static double scaled(double x, double expOfRemainder) {
        long powerOfTwo = Double.doubleToRawLongBits(x * INVERSE_LOG_TWO + ROUNDER) << 52;
        return Math.abs(x) <= MAX_ARGUMENT ? expOfRemainder * Double.longBitsToDouble(powerOfTwo) : Math.exp(x);
    }
}
