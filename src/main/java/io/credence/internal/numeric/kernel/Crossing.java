package io.credence.internal.numeric.kernel;

import java.util.function.DoubleUnaryOperator;

/**
 * Where a rising function first reaches 0. Unlike commons-math3's solvers it takes infinite bounds and values, jumps,
 * flat and undefined stretches, and roots of any magnitude. It allocates nothing unless it meets a NaN.
 */
public final class Crossing {
    /** Interpolation gives way to halving after this many steps without halving the bracket. */
    private static final int PATIENCE = 3;

    /** A stretch with NaN at both ends is halved this many times over, in search of a value. */
    private static final int HALVINGS_OF_GAP = 10;

    private Crossing() {}

    /**
     * The least number, or whole number, from lower to upper at which the function is not negative. Failing that, it is
     * where the function's values end: at upper, or where they overflow to NaN. It is NaN if there are no values.
     */
    public static double first(DoubleUnaryOperator rising, double lower, double upper, boolean whole) {
        double crossing = search(rising, lower, upper, whole);
        return Double.isNaN(crossing) ? acrossGaps(rising, lower, upper, whole) : crossing;
    }

    /** A NaN does not tell on which side the crossing lies, so each side is tried. Values at its edge prove a find. */
    private static double acrossGaps(DoubleUnaryOperator rising, double lower, double upper, boolean whole) {
        double low = lower;
        double high = upper;
        while (true) {
            low = search(filled(rising, Double.POSITIVE_INFINITY), low, high, whole);
            if (low == high || rising.applyAsDouble(low) >= 0) {
                return low;
            }
            high = search(filled(rising, Double.NEGATIVE_INFINITY), low, high, whole);
            if (rising.applyAsDouble(whole ? high - 1 : Math.nextDown(high)) < 0) {
                return high;
            }
            double island = pointWithValue(rising, low, high, whole, HALVINGS_OF_GAP);
            if (Double.isNaN(island)) {
                boolean reached = Double.isFinite(high) && rising.applyAsDouble(high) >= 0;
                return reached ? high : low == lower ? Double.NaN : low;
            } else if (rising.applyAsDouble(island) >= 0) {
                high = island;
            } else {
                low = island;
            }
        }
    }

    private static DoubleUnaryOperator filled(DoubleUnaryOperator function, double inGaps) {
        return x -> {
            double value = function.applyAsDouble(x);
            return Double.isNaN(value) ? inGaps : value;
        };
    }

    /** NaN if none is found strictly between the two. */
    private static double pointWithValue(
            DoubleUnaryOperator function, double low, double high, boolean whole, int halvings) {
        double x = middle(low, high, whole);
        if (halvings == 0 || !(x > low && x < high)) {
            return Double.NaN;
        }
        if (!Double.isNaN(function.applyAsDouble(x))) {
            return x;
        }
        double below = pointWithValue(function, low, x, whole, halvings - 1);
        return Double.isNaN(below) ? pointWithValue(function, x, high, whole, halvings - 1) : below;
    }

    /** Gives up with NaN as soon as it meets one between the bounds. */
    private static double search(DoubleUnaryOperator rising, double lower, double upper, boolean whole) {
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
            double x = middle(low, high, whole);
            if (!whole && stalled < PATIENCE && Double.isFinite(atHigh - atLow)) {
                double chord = low + (high - low) * (atLow / (atLow - atHigh));
                x = Math.min(Math.max(chord, Math.nextUp(low)), Math.nextDown(high));
            }
            if (!(x > low && x < high)) {
                return low == Double.NEGATIVE_INFINITY ? low : high;
            }
            double value = rising.applyAsDouble(x);
            if (Double.isNaN(value)) {
                return value;
            }
            // The Illinois rule: an end that stays put twice has its value halved.
            if (value >= 0) {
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

    private static double middle(double low, double high, boolean whole) {
        double x = middle(low, high);
        return whole ? Math.max(Math.floor(x), low + 1) : x;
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
