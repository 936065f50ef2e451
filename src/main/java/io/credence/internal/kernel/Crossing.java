package io.credence.internal.kernel;

import java.util.function.DoubleUnaryOperator;

/**
 * Where a rising function first reaches 0. Unlike commons-math3's solvers it takes infinite bounds and values, jumps,
 * and roots of any magnitude, and it allocates nothing.
 */
public final class Crossing {
    /** Interpolation gives way to halving after this many steps without halving the bracket. */
    private static final int PATIENCE = 3;

    private Crossing() {}

    /** The least number, or whole number, from lower to upper at which the function is not negative; else upper. */
    public static double first(DoubleUnaryOperator rising, double lower, double upper, boolean whole) {
        double low = lower;
        double high = upper;
        double atLow = Double.isInfinite(low) ? low : rising.applyAsDouble(low);
        if (atLow >= 0) {
            return low;
        }
        double atHigh = Double.POSITIVE_INFINITY;
        double lastHalved = high - low;
        int stalled = 0;
        int side = 0;
        while (true) {
            double x = middle(low, high);
            if (whole) {
                x = Math.max(Math.floor(x), low + 1);
            } else if (stalled < PATIENCE && Double.isFinite(atHigh - atLow)) {
                double chord = low + (high - low) * (atLow / (atLow - atHigh));
                x = Math.min(Math.max(chord, Math.nextUp(low)), Math.nextDown(high));
            }
            if (!(x > low && x < high)) {
                return low == Double.NEGATIVE_INFINITY ? low : high;
            }
            double value = rising.applyAsDouble(x);
            // The Illinois rule: an end that stays put twice has its value halved. A NaN is an overflow far out.
            if (value >= 0 || (Double.isNaN(value) && x > 0)) {
                high = x;
                atHigh = value;
                atLow = side > 0 ? atLow / 2 : atLow;
                side = 1;
            } else {
                low = x;
                atLow = value;
                atHigh = side < 0 ? atHigh / 2 : atHigh;
                side = -1;
            }
            boolean halved = high - low <= lastHalved / 2 && stalled != PATIENCE;
            stalled = halved || stalled > PATIENCE ? 0 : stalled + 1;
            lastHalved = stalled == 0 ? high - low : lastHalved;
        }
    }

    /** A point between two others that halves what is unknown of the root: its sign, its magnitude or its digits. */
    private static double middle(double low, double high) {
        if (low < 0) {
            return high > 0 ? 0 : -middle(-high, -low);
        }
        if (high == Double.POSITIVE_INFINITY) {
            return Math.min(Math.max(2 * low + 1, low * Math.sqrt(low)), Double.MAX_VALUE);
        }
        if (low == 0) {
            return high > 2 ? 1 : Math.max(Math.min(high / 2, high * Math.sqrt(high)), Double.MIN_VALUE);
        }
        return high > 4 * low ? Math.sqrt(low) * Math.sqrt(high) : low + (high - low) / 2;
    }
}
