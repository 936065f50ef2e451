package io.credence.internal.language.data.column;

import java.util.List;

/**
 * How the cells of a column are written, as far as that is known.
 *
 * @param decimal the decimal mark
 * @param sure whether the other mark surely sets off thousands. If not, 1,234 beside decimal points is not read.
 * @param wordsForGaps whether NA and its like are gaps, as in a file. In memory a gap is null.
 */
public record Spelling(char decimal, boolean sure, Dates.Order order, boolean wordsForGaps) {
    public static final Spelling IN_MEMORY = new Spelling('.', false, Dates.Order.UNKNOWN, false);

    static final List<String> WORDS_FOR_GAPS = List.of("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N");

    public static boolean isWordForGap(String text) {
        return WORDS_FOR_GAPS.contains(text);
    }

    boolean isGap(String text) {
        return text.isBlank() || (wordsForGaps && isWordForGap(text));
    }

    /** What a column's own cells show overrules what was assumed. The first to show it decides. */
    Spelling settledBy(List<String> cells) {
        char mark = 0;
        Dates.Order shown = Dates.Order.UNKNOWN;
        for (int i = 0; i < cells.size() && mark == 0 && shown == Dates.Order.UNKNOWN; i++) {
            mark = Numerals.markShownBy(cells.get(i));
            shown = Dates.orderShownBy(cells.get(i));
        }
        return new Spelling(
                mark == 0 ? decimal : mark,
                sure || mark != 0,
                shown == Dates.Order.UNKNOWN ? order : shown,
                wordsForGaps);
    }

    /** NaN if the text is no number, or could be either of two. */
    double number(String text) {
        return isDoubtful(text) ? Double.NaN : Numerals.parse(text, decimal);
    }

    boolean isDoubtful(String text) {
        char other = Numerals.otherMark(decimal);
        return !sure && text.indexOf(other) >= 0 && !Double.isNaN(Numerals.parse(text, other));
    }

    Spelling withoutWordsForGaps() {
        return new Spelling(decimal, sure, order, false);
    }
}
