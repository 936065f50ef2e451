package io.credence.internal.language.data.column;

import java.util.stream.DoubleStream;

/**
 * Reads numbers as programs write them, such as -12.5 or 1,5e-3, in one pass. Double.parseDouble would take longer than
 * all the rest of reading a file. One thread may use it again and again.
 */
final class PlainNumber {
    /** In place of {@link #decimals} where that many would not write the number as it was written. */
    static final int FREE_FORM = -1;

    /** A long holds every number of this many digits. */
    private static final int MOST_DIGITS = 18;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

    /** Far more than the error of a correction that is itself below the last place. */
    private static final double MARGIN = 1e-9;

    double value;
    /** The decimal mark, or 0. */
    char mark;

    int decimals;
    /** Whether the mark could also set off thousands, as in 1.234. */
    boolean mayBeThousands;

    /** False if the text is anything else, or is digits that may be an identifier. */
    boolean read(String text) {
        int length = text.length();
        int start = text.charAt(0) == '-' ? 1 : 0;
        int markAt = -1;
        int digits = 0;
        long whole = 0;
        int end = start;
        for (; end < length; end++) {
            char c = text.charAt(end);
            if (Numerals.isDigit(c)) {
                digits += digits > 0 || c != '0' ? 1 : 0;
                whole = whole * 10 + (c - '0');
            } else if ((c == '.' || c == ',') && markAt < 0) {
                markAt = end;
            } else {
                break;
            }
        }
        int before = (markAt < 0 ? end : markAt) - start;
        int after = markAt < 0 ? 0 : end - markAt - 1;
        if (before == 0
                || (before > 1 && text.charAt(start) == '0')
                || (markAt < 0 ? digits > Numerals.EXACT_DIGITS : after == 0)
                || (end < length && !isExponent(text, end, markAt >= 0))) {
            return false;
        }
        mark = markAt < 0 ? 0 : text.charAt(markAt);
        mayBeThousands = after == 3 && before <= 3 && end == length && text.charAt(start) != '0';
        boolean simple = end == length && digits <= MOST_DIGITS && after < POWERS.length;
        decimals = simple && digits <= Numerals.EXACT_DIGITS ? after : FREE_FORM;
        double size = !simple ? Double.NaN : decimals == after ? whole / POWERS[after] : quotient(whole, POWERS[after]);
        value = Double.isNaN(size) ? Double.parseDouble(text.replace(',', '.')) : start == 0 ? size : -size;
        return Double.isFinite(value);
    }

    /** 12E3 may well be a code, so it needs a mark or a sign to count. */
    private static boolean isExponent(String text, int at, boolean marked) {
        boolean signed = at + 1 < text.length() && "+-".indexOf(text.charAt(at + 1)) >= 0;
        int from = at + (signed ? 2 : 1);
        boolean valid = "eE".indexOf(text.charAt(at)) >= 0 && (marked || signed) && from < text.length();
        for (int i = from; i < text.length() && valid; i++) {
            valid = Numerals.isDigit(text.charAt(i));
        }
        return valid;
    }

    /** Correctly rounded, or NaN where it is too near a tie to be sure. */
    private static double quotient(long whole, double power) {
        double high = (double) whole;
        double first = high / power;
        double correction = (Math.fma(-first, power, high) + (double) (whole - (long) high)) / power;
        double rounded = first + correction * (1 - MARGIN);
        return rounded == first + correction * (1 + MARGIN) ? rounded : Double.NaN;
    }
}
