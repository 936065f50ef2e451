package io.credence.internal.language.data.source;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Dates;
import io.credence.internal.language.data.column.Places;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.WrittenCells;
import io.credence.internal.numeric.memory.Heap;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.text.DecimalFormatSymbols;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads the header and the rows of a file whose layout is known. Only rows that are wholly empty are left out. */
final class CsvRows {
    /** The heap is checked after so many characters. */
    private static final int CHECK_EVERY = 1 << 20;

    /** What pandas and R leave unnamed. */
    private static final String ROW_NAMES = "(row names)";

    private final String file;
    private final CsvLayout layout;
    private final Places.Builder places = new Places.Builder();
    private List<String> header = List.of();
    /** Null for a column without a name, which must stay empty. */
    private @Nullable WrittenCells[] columns = new WrittenCells[0];

    private int size;
    private int emptyRows;
    private long line = 1;

    CsvRows(String file, CsvLayout layout) {
        this.file = file;
        this.layout = layout;
    }

    Columns read(Reader text, @Nullable Locale locale) throws IOException {
        RecordLimit limited = new RecordLimit(text);
        try (CSVParser parser = CsvLayout.format(layout.separator()).parse(limited)) {
            long checked = 0;
            for (CSVRecord record : parser) {
                limited.recordEnded();
                if (record.getRecordNumber() == layout.above() + 1) {
                    readHeader(record.values());
                } else if (!header.isEmpty()) {
                    readRow(record.values());
                }
                if (record.getCharacterPosition() > checked + CHECK_EVERY) {
                    checked = record.getCharacterPosition();
                    requireRoom();
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (UncheckedIOException e) {
            IOException cause = Objects.requireNonNull(e.getCause());
            if (cause instanceof CSVException || limited.isExceeded()) {
                throw new IllegalArgumentException(
                        "In line " + line + " of " + file + ", a quote is not closed where its cell ends, or the row"
                                + " has no end (" + cause.getMessage() + "). Put quotes around the whole cell,"
                                + " and double any inside it.",
                        e);
            }
            throw cause;
        }
        if (header.isEmpty()) {
            throw new IllegalArgumentException(file + " is empty. Its first row should name the columns.");
        }
        return Totals.requireNone(finish(spelling(locale)));
    }

    private void readHeader(String[] cells) {
        List<String> names =
                new ArrayList<>(Stream.of(cells).map(CsvRows::unwrapped).toList());
        while (names.size() > 1 && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        if (names.stream().allMatch(name -> name.isEmpty() || CsvLayout.isValue(name))) {
            throw refusal("has " + listed(names) + " where the names of the columns should be. Add a header");
        }
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw refusal("names two columns " + quoted(name) + ". Give each a name of its own");
            }
        }
        names.set(0, names.get(0).isEmpty() ? ROW_NAMES : names.get(0));
        header = names;
        columns = names.stream()
                .map(name -> name.isEmpty() ? null : new WrittenCells())
                .toArray(WrittenCells[]::new);
    }

    private static String unwrapped(String cell) {
        return CsvOutput.unguarded(cell.strip());
    }

    private void readRow(String[] cells) {
        int first = 0;
        while (first < cells.length && cells[first].isBlank()) {
            first++;
        }
        if (first == cells.length) {
            emptyRows++;
            return;
        }
        // With one column, an empty row between others is a gap.
        for (; columns.length == 1 && size > 0 && emptyRows > 0; emptyRows--) {
            places.add(size++, file, line - emptyRows);
            Objects.requireNonNull(columns[0]).add("");
        }
        emptyRows = 0;
        if (cells.length < columns.length) {
            throw refusal("has " + cells.length + " cells, but the header has " + columns.length + ". It starts with "
                    + quoted(cells[0]) + ". Give the row a cell for each column, or remove it");
        }
        for (int j = 0; j < cells.length; j++) {
            WrittenCells column = j < columns.length ? columns[j] : null;
            if (column != null) {
                column.add(unwrapped(cells[j]));
            } else if (!cells[j].isBlank()) {
                throw refusal("has " + quoted(cells[j]) + " in column " + (j + 1) + ", which has no name. Name"
                        + " the column, or put quotes around any cell that holds the separator");
            }
        }
        places.add(size++, file, line);
    }

    private Stream<WrittenCells> named() {
        return Stream.of(columns).filter(Objects::nonNull);
    }

    private void requireRoom() {
        // The largest column is copied once more at the end.
        LongSummaryStatistics bytes = named().mapToLong(WrittenCells::bytes).summaryStatistics();
        double needed = (double) bytes.getSum() + Math.max(0, bytes.getMax());
        if (!Heap.holds(needed) || size > Integer.MAX_VALUE - 2 * CHECK_EVERY) {
            throw Heap.refusal("The first " + size + " rows of " + file, needed, "Save fewer rows or columns");
        }
    }

    /** For what a column leaves open. Semicolons go with decimal commas, unless the file's numbers say otherwise. */
    private Spelling spelling(@Nullable Locale locale) {
        if (locale != null) {
            String pattern = DateTimeFormatterBuilder.getLocalizedDateTimePattern(
                    FormatStyle.SHORT, null, IsoChronology.INSTANCE, locale);
            return new Spelling(
                    DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? ',' : '.',
                    true,
                    pattern.startsWith("d")
                            ? Dates.Order.DAY_FIRST
                            : pattern.startsWith("M") ? Dates.Order.MONTH_FIRST : Dates.Order.UNKNOWN,
                    true);
        }
        char usual = layout.separator() == ';' ? ',' : '.';
        List<Character> shown = named().map(WrittenCells::markShown)
                .filter(mark -> mark != 0)
                .distinct()
                .toList();
        boolean sure = shown.equals(List.of(usual)) || (shown.isEmpty() && layout.separator() == ',');
        return new Spelling(shown.size() == 1 ? shown.get(0) : usual, sure, Dates.Order.UNKNOWN, true);
    }

    private Columns finish(Spelling spelling) {
        Places lines = places.build();
        List<Column> finished = new ArrayList<>();
        for (int j = 0; j < columns.length; j++) {
            WrittenCells cells = columns[j];
            columns[j] = null;
            if (cells != null) {
                finished.add(new Column(header.get(j), cells.cells(spelling), lines, List.of()));
            }
        }
        return new Columns(size, finished);
    }

    private IllegalArgumentException refusal(String what) {
        return new IllegalArgumentException("Line " + line + " of " + file + " " + what + ".");
    }
}
