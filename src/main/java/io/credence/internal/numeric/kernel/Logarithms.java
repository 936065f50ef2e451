package io.credence.internal.numeric.kernel;

import static io.credence.internal.numeric.kernel.Exponentials.LOG_TWO_HIGH;
import static io.credence.internal.numeric.kernel.Exponentials.LOG_TWO_LOW;
import static io.credence.internal.numeric.kernel.Exponentials.MIN_LENGTH;

/**
 * The logarithm of each element of an array, within 2 ulp and about twice as fast as {@link Math#log}. With x = 2ᵏ·m
 * and m near 1, log x is k·log 2 + log m; the stages are separate loops, as in {@link Exponentials}.
 */
public final class Logarithms {
    /** This many factors of at most 2 cannot overflow. */
    static final int FACTORS_IN_A_BLOCK = 1000;

    static final long SQRT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));
    static final long ONE_BITS = Double.doubleToRawLongBits(1);
    private static final long SMALLEST_MODERATE_BITS = Double.doubleToRawLongBits(0x1p-128);

    static final long BIAS = 512;
    /** From here on, a double's last bits count in ones. */
    static final double WHOLE = 0x1p52;

    static final long WHOLE_BITS = Double.doubleToRawLongBits(WHOLE);

    private Logarithms() {}

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to log x. */
    public static void log(double[] x, double[] out, int n) {
        if (n < MIN_LENGTH) {
            for (int i = 0; i < n; i++) {
                out[i] = Math.log(x[i]);
            }
            return;
        }
        int done = startWithVectors(0, x, out, n);
        for (int i = done; i < n; i++) {
            out[i] = mantissa(x[i]) - 1;
        }
        log1pNearZero(out, n);
        long outside = done == 0 ? 0 : VectorKernel.loops().finishLog(0, x, out, done);
        for (int i = done; i < n; i++) {
            long exponent = biasedExponent(x[i]);
            outside |= exponent;
            out[i] -= logOfInversePower(exponent);
        }
        for (int i = 0; outside >= 2 * BIAS && i < n; i++) {
            out[i] = biasedExponent(x[i]) >= 2 * BIAS ? Math.log(x[i]) : out[i];
        }
    }

    /** Sets the first n elements of {@code out}, which must not be {@code x}, to log(1 + x). */
    public static void log1p(double[] x, double[] out, int n) {
        if (n < MIN_LENGTH) {
            for (int i = 0; i < n; i++) {
                out[i] = Math.copySign(Logs.log1p(x[i]), x[i]);
            }
            return;
        }
        int done = startWithVectors(1, x, out, n);
        for (int i = done; i < n; i++) {
            out[i] = 1 + x[i];
        }
        for (int i = done; i < n; i++) {
            out[i] = inversePower(out[i]);
        }
        for (int i = done; i < n; i++) {
            out[i] = x[i] * out[i] - (1 - out[i]); // (1 + x) / 2ᵏ − 1, without the rounding of 1 + x.
        }
        log1pNearZero(out, n);
        long outside = done == 0 ? 0 : VectorKernel.loops().finishLog(1, x, out, done);
        for (int i = done; i < n; i++) {
            long exponent = biasedExponent(1 + x[i]);
            outside |= exponent;
            out[i] -= logOfInversePower(exponent);
        }
        for (int i = 0; outside >= 2 * BIAS && i < n; i++) {
            out[i] = biasedExponent(1 + x[i]) >= 2 * BIAS ? Math.log(1 + x[i]) : out[i];
        }
    }

    /** The first stage for as many elements as vectors take, and how many that is. */
    private static int startWithVectors(double shift, double[] x, double[] out, int n) {
        int done = VectorKernel.LOG.share(n);
        if (done > 0) {
            VectorKernel.loops().startLog(shift, x, out, done);
        }
        return done;
    }

    /**
     * The sum of the logs of the first n elements, with one logarithm for each block of them. Each adds an absolute
     * error of about 1e-16, as its own rounding does.
     */
    public static double sumOfLogs(double[] x, int n) {
        double sum = 0;
        int grouped = n - n % 4;
        for (int from = 0; from < grouped; from += FACTORS_IN_A_BLOCK) {
            sum += logOfProduct(x, from, from + Math.min(FACTORS_IN_A_BLOCK, grouped - from));
        }
        return sum + sumOneByOne(x, grouped, n);
    }

    private static double logOfProduct(double[] x, int from, int to) {
        double product = 1;
        int exponents = 0;
        double extremes = 0;
        for (int i = from; i < to; i += 4) {
            if ((excess(x[i]) | excess(x[i + 1]) | excess(x[i + 2]) | excess(x[i + 3])) == 0) {
                double four = (x[i] * x[i + 1]) * (x[i + 2] * x[i + 3]);
                product *= mantissa(four);
                exponents += exponent(four);
            } else {
                extremes += sumOneByOne(x, i, i + 4);
            }
        }
        return plusLogTwos(Math.log(mantissa(product)), exponents + exponent(product)) + extremes;
    }

    private static double sumOneByOne(double[] x, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.log(x[i]);
        }
        return sum;
    }

    /** Zero just for x from 2⁻¹²⁸ to below 2¹²⁸, where a product of four is safe. */
    private static long excess(double x) {
        return (Double.doubleToRawLongBits(x) - SMALLEST_MODERATE_BITS) >>> 60;
    }

    /**
     * log(1 + f) in place, for f from −1/2 to 1. It is 2·atanh(s) with s = f / (2 + f); the polynomial is the Chebyshev
     * interpolant of (2·atanh(s) − 2s) / s³ in z = s².
     */
    static void log1pNearZero(double[] values, int n) {
        for (int i = 0; i < n; i++) {
            double f = values[i];
            double s = f / (2 + f);
            double z = s * s;
            double w = z * z;
            double odd = (0.1616404561194361 * w + 0.12001072809590721) * w + 0.15385570064958623;
            double even = (0.08800738486144634 * w + 0.13314144209654935) * w + 0.18181789436132859;
            odd = (odd * w + 0.22222222717427864) * w + 0.40000000000014585;
            even = (even * w + 0.2857142856710876) * w + 0.6666666666666666;
            values[i] = f - s * (f - z * (odd * z + even));
        }
    }

    /** {@link #exponent} plus the bias. It is twice the bias or more for x that is extreme, or has no logarithm. */
    private static long biasedExponent(double x) {
        return (Double.doubleToRawLongBits(x) - SQRT_HALF_BITS + (BIAS << 52)) >>> 52;
    }

    /** −k·log 2. Building k from bits is quicker than converting it. */
    private static double logOfInversePower(long biasedExponent) {
        return (WHOLE + BIAS - Double.longBitsToDouble(biasedExponent + WHOLE_BITS)) * (LOG_TWO_HIGH + LOG_TWO_LOW);
    }

    private static double plusLogTwos(double x, int count) {
        return count * LOG_TWO_HIGH + (x + count * LOG_TWO_LOW);
    }

    /** The k that puts x / 2ᵏ between √½ and √2, for a positive normal x. */
    private static int exponent(double x) {
        return (int) ((Double.doubleToRawLongBits(x) - SQRT_HALF_BITS) >> 52);
    }

    /** 1 / 2ᵏ for that k. */
    private static double inversePower(double x) {
        return Double.longBitsToDouble(ONE_BITS - ((Double.doubleToRawLongBits(x) - SQRT_HALF_BITS) & -(1L << 52)));
    }

    private static double mantissa(double x) {
        long fraction = (Double.doubleToRawLongBits(x) - SQRT_HALF_BITS) & ((1L << 52) - 1);
        return Double.longBitsToDouble(fraction + SQRT_HALF_BITS);
    }
}
