package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Cells;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.Numerals;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.numeric.file.AtomicFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Writes columns as CSV in which a spreadsheet finds no formula. */
public final class CsvOutput {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setQuoteMode(QuoteMode.NON_NUMERIC)
            .setRecordSeparator('\n')
            .get();

    /** What a spreadsheet would run, behind any apostrophes that guard it already. */
    private static final Pattern FORMULA = Pattern.compile("'*+[\\h\\s]*+[-=+@＝＋－＠]");

    private CsvOutput() {}

    public static void write(Columns table, Path file) throws IOException {
        List<IntFunction<@Nullable Object>> columns =
                table.all().stream().map(column -> cellsOf(column.cells())).toList();
        AtomicFile.write(file, bytes -> {
            Writer text = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            if (!isAscii(table)) {
                text.write('\uFEFF'); // Without it, Excel takes the file for the platform's encoding.
            }
            CSVPrinter out = new CSVPrinter(text, FORMAT);
            out.printRecord(table.names().stream().map(CsvOutput::guarded).toList());
            for (int row = 0; row < table.size(); row++) {
                List<@Nullable Object> cells = new ArrayList<>();
                for (IntFunction<@Nullable Object> column : columns) {
                    cells.add(column.apply(row));
                }
                // A row of nothing but empty cells would be read as no row.
                if (cells.stream().allMatch(Objects::isNull)) {
                    Collections.fill(cells, "NA");
                }
                out.printRecord(cells);
            }
            out.flush();
        });
    }

    private static IntFunction<@Nullable Object> cellsOf(Cells cells) {
        if (cells instanceof Numbers numbers) {
            return row -> Double.isNaN(numbers.values()[row]) ? null : number(Numerals.label(numbers.values()[row]));
        }
        Texts texts = cells.texts();
        boolean numeric = texts.areNumbers();
        return row -> {
            String label = texts.label(texts.entryOf(row));
            return label == null ? null : numeric ? number(label) : guarded(label);
        };
    }

    private static Object number(String label) {
        return label.endsWith("Infinity") ? guarded(label) : new BigDecimal(label);
    }

    private static boolean isAscii(Columns table) {
        Stream<String> cells = table.all().stream()
                .map(Column::cells)
                .filter(Texts.class::isInstance)
                .map(Cells::texts)
                .flatMap(texts -> IntStream.range(0, texts.entries()).mapToObj(texts::text));
        return Stream.concat(table.names().stream(), cells)
                .flatMapToInt(String::chars)
                .allMatch(c -> c < 128);
    }

    private static String guarded(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    /** A cell as it was before it was guarded. */
    static String unguarded(String cell) {
        return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }
}
