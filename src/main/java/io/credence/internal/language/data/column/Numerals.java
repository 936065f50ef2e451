package io.credence.internal.language.data.column;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Numbers as people write them, with a decimal point or a decimal comma, and perhaps with their thousands marked. */
public final class Numerals {
    /** A double holds every number of this many digits. */
    static final int EXACT_DIGITS = 15;

    /** No number needs more characters, and patterns recurse on their groups. */
    private static final int LONGEST = 400;

    private static final Pattern WITH_POINT = grammar('.', ',');
    private static final Pattern WITH_COMMA = grammar(',', '.');
    private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern IDENTIFIER = Pattern.compile("0\\d+|\\+\\d{7,}|-?\\d{" + (EXACT_DIGITS + 1) + ",}");
    private static final Pattern DECORATED =
            Pattern.compile("[-−(]?\\p{Sc}?\\h?-?\\d[\\d.,\\h]*[\\p{Sc}%]?[-)]?|[-+]?(?i:inf|infinity)");

    private Numerals() {}

    private static Pattern grammar(char decimal, char thousands) {
        return Pattern.compile("[-+−]?(?=[" + decimal + "]?\\d)(\\d*|[1-9]\\d{0,2}(([" + thousands + "]\\d{3})+"
                + "|([\\h'’]\\d{3})+))([" + decimal + "]\\d*)?([eE][-+]?\\d+)?");
    }

    static char otherMark(char decimal) {
        return decimal == '.' ? ',' : '.';
    }

    /** The number that a text is with this decimal mark; NaN if it is none. */
    static double parse(String text, char decimal) {
        if (!mayBeNumber(text)
                || !(decimal == '.' ? WITH_POINT : WITH_COMMA).matcher(text).matches()) {
            return Double.NaN;
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == decimal || c == '−') {
                plain.append(c == decimal ? '.' : '-');
            } else if (isDigit(c) || "+-eE".indexOf(c) >= 0) {
                plain.append(c);
            }
        }
        return Double.parseDouble(plain.toString());
    }

    private static boolean mayBeNumber(String text) {
        return !text.isEmpty() && text.length() <= LONGEST && !Character.isLetter(text.charAt(0));
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** The number that a text is with either mark; NaN if it is none. */
    public static double parseEitherWay(String text) {
        double value = parse(text, '.');
        return Double.isNaN(value) ? parse(text, ',') : value;
    }

    /** The only decimal mark with which a text is a number, or 0. */
    static char markShownBy(String text) {
        boolean point = !Double.isNaN(parse(text, '.'));
        boolean comma = !Double.isNaN(parse(text, ','));
        return point == comma ? 0 : point ? '.' : ',';
    }

    /** Whether a text was surely meant as a quantity, even if it cannot be read as one: $5, 12% or Inf. */
    static boolean isQuantity(String text) {
        return !Double.isNaN(parseEitherWay(text))
                || (text.length() <= LONGEST
                        && text.chars().anyMatch(c -> !isDigit((char) c) && ".,- ".indexOf(c) < 0)
                        && DECORATED.matcher(text).matches());
    }

    static boolean isPlain(String text) {
        return mayBeNumber(text) && PLAIN.matcher(text).matches();
    }

    /** Whether digits would lose something as a number: leading zeros, a dialling prefix, or their last places. */
    static boolean isIdentifier(String text) {
        return IDENTIFIER.matcher(text).matches();
    }

    /** The one spelling of a number as a label. */
    public static String label(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 1e18) {
            return Long.toString((long) value);
        }
        return Math.abs(value) > 1e-9 && Math.abs(value) < 1e18
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Double.toString(value);
    }
}
