package io.credence.io;

import java.util.Locale;

/** Numbers as Stan and R write them. */
final class StanNumbers {
    private StanNumbers() {}

    /** Or throws. A missing value, which R writes as NA and pandas leaves empty, is NaN. */
    static double parse(String text) {
        // Java would also take 1d and 1f.
        if (!text.isEmpty() && !Character.isLetter(text.charAt(text.length() - 1))) {
            return Double.parseDouble(text);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan", "na", "" -> Double.NaN;
            default -> throw new NumberFormatException(text);
        };
    }

    static double orNaN(String text) {
        try {
            return parse(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
