package io.credence.internal.language.data.column;

import java.text.ParsePosition;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates as people write them. */
public final class Dates {
    /** Which comes first in 03/04/2025. */
    public enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        UNKNOWN
    }

    private static final String MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}";
    private static final Pattern SHAPE =
            Pattern.compile("(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}"
                    + "|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d?[ -]" + MONTH + "[ -]\\d{2,4}|" + MONTH + " \\d\\d?,? \\d{4})"
                    + "([T ]\\d\\d?:\\d\\d.{0,24})?");
    private static final Pattern MIDNIGHT =
            Pattern.compile("[T ](00?:00(:00(\\.0+)?)?(Z| UTC| ?[-+]\\d\\d(:?\\d\\d)?)?|12:00(:00)? AM)$");
    private static final Pattern COMPACT = Pattern.compile("\\d{8}|\\d{4}-\\d\\d");

    private static final List<DateTimeFormatter> PLAIN = formats(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "d.M.uuuu",
            "d MMM uuuu",
            "d-MMM-uuuu",
            "d MMMM uuuu",
            "MMM d[,] uuuu",
            "MMMM d[,] uuuu");
    private static final List<DateTimeFormatter> DAY_FIRST = formats("d/M/uuuu", "d-M-uuuu");
    private static final List<DateTimeFormatter> MONTH_FIRST = formats("M/d/uuuu", "M-d-uuuu");
    private static final List<DateTimeFormatter> ON_REQUEST = List.of(
            DateTimeFormatter.BASIC_ISO_DATE,
            new DateTimeFormatterBuilder()
                    .appendPattern("uuuu-MM")
                    .parseDefaulting(ChronoField.DAY_OF_MONTH, 1)
                    .toFormatter(Locale.ROOT));

    private Dates() {}

    private static List<DateTimeFormatter> formats(String... patterns) {
        return Stream.of(patterns)
                .map(pattern -> new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(pattern)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT))
                .toList();
    }

    /** Whether a text was surely meant as a date, even if it cannot be read as one. */
    public static boolean looksLikeOne(String text) {
        return SHAPE.matcher(text).matches();
    }

    /** Null if the text is no date, or could be either of two. */
    static @Nullable LocalDate parse(String text, Order order) {
        if (!looksLikeOne(text)) {
            return COMPACT.matcher(text).matches() ? parse(text, ON_REQUEST) : null;
        }
        String day = MIDNIGHT.matcher(text).replaceFirst("");
        LocalDate plain = parse(day, PLAIN);
        if (plain != null || order != Order.UNKNOWN) {
            return plain != null ? plain : parse(day, order == Order.DAY_FIRST ? DAY_FIRST : MONTH_FIRST);
        }
        LocalDate dayFirst = parse(day, DAY_FIRST);
        return dayFirst != null && dayFirst.equals(parse(day, MONTH_FIRST)) ? dayFirst : null;
    }

    /** The only order in which a text is a date. */
    static Order orderShownBy(String text) {
        if (!looksLikeOne(text)) {
            return Order.UNKNOWN;
        }
        boolean dayFirst = parse(text, Order.DAY_FIRST) != null;
        boolean monthFirst = parse(text, Order.MONTH_FIRST) != null;
        return dayFirst == monthFirst ? Order.UNKNOWN : dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST;
    }

    private static @Nullable LocalDate parse(String text, List<DateTimeFormatter> formats) {
        for (DateTimeFormatter format : formats) {
            ParsePosition position = new ParsePosition(0);
            if (format.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                try {
                    return LocalDate.parse(text, format);
                } catch (DateTimeParseException noSuchDay) {
                    return null;
                }
            }
        }
        return null;
    }
}
