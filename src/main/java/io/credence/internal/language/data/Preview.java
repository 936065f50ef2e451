package io.credence.internal.language.data;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.Numerals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays the corner of a table out as text. */
public final class Preview {
    private static final int MOST_ROWS = 10;
    private static final int MOST_COLUMNS = 12;
    private static final int WIDEST = 24;
    private static final MathContext DIGITS = new MathContext(6);

    private Preview() {}

    public static String of(Columns table) {
        Columns top = table.rows(0, Math.min(MOST_ROWS, table.size()));
        String[] lines = new String[top.size() + 1];
        Arrays.fill(lines, "");
        for (Column column : top.all().stream().limit(MOST_COLUMNS).toList()) {
            List<String> cells = Stream.concat(
                            Stream.of(column.name()),
                            IntStream.range(0, top.size()).mapToObj(row -> textOf(column, row)))
                    .map(text -> text.length() > WIDEST ? text.substring(0, WIDEST - 3) + "..." : text)
                    .map(text -> text.replaceAll("\\p{Cntrl}", " "))
                    .toList();
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            Arrays.setAll(
                    lines, i -> lines[i] + " ".repeat(width + 2 - cells.get(i).length()) + cells.get(i));
        }
        return table.size() + " rows, " + table.names().size() + " columns\n"
                + Stream.of(lines).map(line -> line.replaceFirst("^ {2}", "")).collect(Collectors.joining("\n"));
    }

    private static String textOf(Column column, int row) {
        if (column.cells() instanceof Numbers numbers && Double.isFinite(numbers.values()[row])) {
            double value = numbers.values()[row];
            return Numerals.label(
                    Math.abs(value) < 1e5 ? new BigDecimal(value, DIGITS).doubleValue() : Math.rint(value));
        }
        return column.textAt(row);
    }
}
