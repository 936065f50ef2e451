package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the row of totals that a spreadsheet may have at its foot, and that would pass for one more observation. */
final class Totals {
    private static final Pattern WORD =
            Pattern.compile("(?i)(grand |sub)?totals?:?|sum(me)?:?|gesamt(summe|ergebnis)?:?|totale:?");

    /** The totals may have been rounded for show. */
    private static final double ROUNDING = 1e-3;

    /** With fewer rows, the last may be the sum of the others by chance. */
    private static final int FEWEST_WITHOUT_A_WORD = 10;

    private Totals() {}

    static Columns requireNone(Columns table) {
        if (table.size() < 3) {
            return table;
        }
        int last = table.size() - 1;
        List<Column> sums = table.all().stream().filter(Totals::endsInItsSum).toList();
        List<String> others = table.all().stream()
                .filter(column -> !sums.isEmpty() && !sums.contains(column))
                .map(column -> column.textAt(last))
                .toList();
        boolean bare = last >= FEWEST_WITHOUT_A_WORD
                && !others.isEmpty()
                && others.stream().allMatch(String::isEmpty);
        if (bare || others.stream().anyMatch(text -> WORD.matcher(text).matches())) {
            throw sums.get(0).refusal(last, "which is the total of the rows above. Remove that row from the file");
        }
        return table;
    }

    private static boolean endsInItsSum(Column column) {
        if (!(column.cells() instanceof Numbers numbers)) {
            return false;
        }
        double[] values = numbers.values();
        double sum = 0;
        for (int row = 0; row < values.length - 1; row++) {
            sum += Double.isNaN(values[row]) ? 0 : values[row];
        }
        return sum != 0 && Math.abs(values[values.length - 1] - sum) <= ROUNDING * Math.abs(sum);
    }
}
