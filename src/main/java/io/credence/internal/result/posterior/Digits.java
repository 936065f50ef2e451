package io.credence.internal.result.posterior;

import java.util.Locale;

/** Writes numbers with the digits that matter, the same in every locale. */
public final class Digits {
    private static final int MAX_DECIMALS = 6;
    private static final double MAX_PLAIN = 1e15;

    private Digits() {}

    /** The value down to the third significant digit of {@code spread}; to six of its own if there is no spread. */
    public static String resolving(double value, double spread) {
        if (spread > 0 && Double.isFinite(spread)) {
            return downTo(value, exponent(spread) - 2);
        }
        return value == Math.rint(value) ? whole(value) : downTo(value, exponent(value) - 5);
    }

    public static String significant(double value, int digits) {
        return value == 0 ? "0" : downTo(value, exponent(value) - digits + 1);
    }

    static String whole(double value) {
        return downTo(value, 0);
    }

    /** The value with its last digit at this power of ten. */
    public static String downTo(double value, int place) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (place >= -MAX_DECIMALS && Math.abs(value) < MAX_PLAIN) {
            double shown = Math.abs(value) < 0.5 * Math.pow(10, Math.min(place, 0)) ? 0 : value; // Never "-0.00".
            return String.format(Locale.ROOT, "%." + Math.max(0, -place) + "f", shown);
        }
        if (value == 0) {
            return "0";
        }
        return String.format(Locale.ROOT, "%." + Math.max(1, Math.min(16, exponent(value) - place)) + "e", value);
    }

    private static int exponent(double value) {
        return (int) Math.floor(Math.log10(Math.abs(value)));
    }
}
