package io.credence.io;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.internal.language.data.source.RecordLimit;
import io.credence.internal.numeric.memory.Heap;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The draws in one CSV file from CmdStan or R, by chain, row and column. */
final class StanTable {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setCommentMarker('#').setTrim(true).get();
    private static final Pattern NAME = Pattern.compile("[^;\\p{Cntrl}]+");
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("(?m)^(N/A|[A-Z/0]{3,6}[!?])(?=,|$)");

    private final List<String> header;
    private final StanSettings settings;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final ChainRows rows;

    private StanTable(CSVRecord first) {
        this.header = first.toList();
        this.settings = new StanSettings(first.getComment());
        this.rows = new ChainRows(header, settings.isEmpty());
        for (int j = 0; j < header.size(); j++) {
            String column = header.get(j);
            if (rows.isLabel(column) || (settings.isOwn() && column.equals(StanNames.LOG_DENSITY))) {
                continue;
            }
            if (column.equals(".log_weight")) {
                throw new IllegalArgumentException("its draws are weighted. Resample them first, with resample_draws");
            }
            if (!NAME.matcher(column).matches() || !Double.isNaN(StanNumbers.orNaN(column))) {
                throw notAHeader("the header has " + quoted(column) + ", which is not a name");
            }
            if (columns.put(settings.nameOf(column), j) != null) {
                throw new IllegalArgumentException("the column " + quoted(column) + " is there twice");
            }
        }
    }

    /** {@code held} counts the numbers that earlier files have put in memory. */
    static StanTable read(Path file, double held) throws IOException {
        try (BufferedReader text = Files.newBufferedReader(file)) {
            RecordLimit limited = new RecordLimit(text);
            try {
                skipByteOrderMark(text);
                return parse(FORMAT.parse(limited), limited, file, held);
            } catch (UncheckedIOException e) {
                throw unreadable(file, e.getCause());
            } catch (CharacterCodingException | IllegalArgumentException e) {
                throw unreadable(file, e);
            }
        }
    }

    private static StanTable parse(CSVParser parser, RecordLimit limited, Path file, double held) throws IOException {
        StanTable table = null;
        long rows = 0;
        for (CSVRecord row : parser) {
            limited.recordEnded();
            requireNoLostRow(row.getComment());
            if (row.stream().allMatch(String::isEmpty)) {
                continue;
            }
            if (table == null) {
                table = new StanTable(row);
                continue;
            }
            if (rows == 0) {
                table.requireHeaderFits(row);
            }
            if (++rows > table.settings.warmupRows()) {
                // The rows are copied into columns later, so each number counts twice.
                Heap.requireFile(file, 2 * (held + (double) rows * row.size()), (double) rows);
                table.add(row, parser.getCurrentLineNumber());
            }
        }
        requireNoLostRow(parser.getTrailerComment());
        if (table == null || rows <= table.settings.warmupRows() || table.columns.isEmpty()) {
            throw new IllegalArgumentException("it has no draws");
        }
        long draws = rows - table.settings.warmupRows();
        if (table.settings.promisedRows() > 0 && draws != table.settings.promisedRows()) {
            throw new IllegalArgumentException(
                    "it has " + draws + " draws, but its comments promise " + table.settings.promisedRows()
                            + ". If the run was cut short on purpose, remove the line on " + table.settings.promise());
        }
        return table;
    }

    /** A row that starts with a spreadsheet's error, such as #N/A, looks like a comment. */
    private static void requireNoLostRow(@Nullable String comments) {
        Matcher error = SPREADSHEET_ERROR.matcher(comments == null ? "" : comments);
        if (error.find()) {
            throw new IllegalArgumentException("a row starts with #" + error.group() + ", which is not a number");
        }
    }

    /** A title above the real header would otherwise pass for one. Only the row names may go without a name. */
    private void requireHeaderFits(CSVRecord first) {
        if (first.size() != header.size()) {
            throw notAHeader("the header has " + header.size() + " columns, but the row below it has " + first.size());
        }
        for (int j = header.indexOf("") + 1; j < header.size(); j++) {
            if (header.get(j).isEmpty() && !first.get(j).isEmpty()) {
                throw notAHeader("column " + (j + 1) + " has values but no name");
            }
        }
    }

    private static IllegalArgumentException notAHeader(String why) {
        return new IllegalArgumentException(
                why + ". The first line that is no # comment must name the columns, with commas between them");
    }

    private void add(CSVRecord row, long line) {
        if (row.size() != header.size()) {
            throw new IllegalArgumentException(
                    "line " + line + " has " + row.size() + " values, but the header has " + header.size());
        }
        double[] numbers = new double[columns.size()];
        int next = 0;
        for (int j : columns.values()) {
            try {
                numbers[next++] = StanNumbers.parse(row.get(j));
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(
                        "line " + line + " has " + quoted(row.get(j)) + " for " + quoted(header.get(j))
                                + ", which is not a number. Write numbers as in -1234.5 or 1e-3",
                        e);
            }
        }
        rows.add(row, line, numbers);
    }

    List<String> names() {
        return List.copyOf(columns.keySet());
    }

    Set<String> statedNames() {
        return columns.entrySet().stream()
                .filter(column -> settings.statesNameOf(header.get(column.getValue())))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    List<List<double[]>> chains() {
        return rows.chains();
    }

    StanSettings settings() {
        return settings;
    }

    private static void skipByteOrderMark(BufferedReader text) throws IOException {
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
    }

    /** Looks at the header again, to explain a failure: the parser's own complaint would be about quotes or names. */
    private static Optional<String> otherSeparator(Path file) {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (BufferedReader text = new BufferedReader(new RecordLimit(Files.newBufferedReader(file)))) {
            skipByteOrderMark(text);
            return text.lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .findFirst()
                    .map(header -> header.contains("\t") ? "tabs" : header.contains(";") ? "semicolons" : null);
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    private static IOException unreadable(Path file, @Nullable Exception cause) {
        String why = cause == null || cause instanceof CharacterCodingException
                ? "it is not text in UTF-8"
                : otherSeparator(file)
                        .map(name -> "its columns are separated by " + name + ". Save it with commas between them and"
                                + " with decimal points, as write.csv does")
                        .orElse(cause.getMessage());
        return new IOException(file + " cannot be read as Stan CSV: " + why + ".", cause);
    }
}
