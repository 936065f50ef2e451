package io.credence.io;

import io.credence.internal.memory.Heap;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The draws in one CSV file from CmdStan or R, by chain, row and column. */
final class StanTable {
    private static final CSVFormat FORMAT =
            CSVFormat.DEFAULT.builder().setCommentMarker('#').setTrim(true).get();
    private static final Set<String> ROW_LABELS = Set.of("", ".chain", ".iteration", ".draw");
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("(?m)^(N/A|[A-Z/0]{3,6}[!?])(?=,|$)");
    private static final int LONGEST_QUOTE = 40;

    private final List<String> header;
    private final StanSettings settings;
    private final Map<String, Integer> columns = new LinkedHashMap<>();
    private final Map<String, List<double[]>> chains = new LinkedHashMap<>();
    private final int chainColumn;

    private StanTable(CSVRecord first) {
        this.header = first.toList();
        this.settings = new StanSettings(first.getComment());
        this.chainColumn = header.indexOf(".chain");
        for (int j = 0; j < header.size(); j++) {
            String column = header.get(j);
            if (ROW_LABELS.contains(column)) {
                continue;
            }
            if (!Character.isLetter(column.charAt(0)) || column.chars().anyMatch(c -> c == ';' || c < ' ')) {
                throw new IllegalArgumentException(
                        "the header has " + quoted(column) + ", which is not a name. The first"
                                + " line that is no # comment must name the columns, with commas between them");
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
            } else if (++rows > table.settings.warmupRows()) {
                // The rows are copied into columns later, so each number counts twice.
                Heap.requireFile(file, 2 * (held + (double) rows * row.size()), (double) rows);
                table.add(row, parser.getCurrentLineNumber());
            }
        }
        requireNoLostRow(parser.getTrailerComment());
        if (table == null || table.chains.isEmpty() || table.columns.isEmpty()) {
            throw new IllegalArgumentException("it has no draws");
        }
        long draws = rows - table.settings.warmupRows();
        if (table.settings.promisedRows() > 0 && draws != table.settings.promisedRows()) {
            throw new IllegalArgumentException(
                    "it has " + draws + " draws, but its comments promise " + table.settings.promisedRows()
                            + ". If the run was cut short on purpose, remove the line on num_samples");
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

    private void add(CSVRecord row, long line) {
        if (row.size() != header.size()) {
            throw new IllegalArgumentException(
                    "line " + line + " has " + row.size() + " values, but the header has " + header.size());
        }
        if (chainColumn >= 0 && row.get(chainColumn).isEmpty()) {
            throw new IllegalArgumentException("line " + line + " does not say which .chain it is from");
        }
        double[] numbers = new double[columns.size()];
        int next = 0;
        for (int j : columns.values()) {
            try {
                numbers[next++] = number(row.get(j));
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(
                        "line " + line + " has " + quoted(row.get(j)) + " for " + quoted(header.get(j))
                                + ", which is not a number. Write numbers as in -1234.5 or 1e-3",
                        e);
            }
        }
        chains.computeIfAbsent(chainColumn < 0 ? "" : row.get(chainColumn), chain -> new ArrayList<>())
                .add(numbers);
    }

    private static double number(String text) {
        // Java would also take 1d and 1f.
        if (!text.isEmpty() && !Character.isLetter(text.charAt(text.length() - 1))) {
            return Double.parseDouble(text);
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan" -> Double.NaN;
            default -> throw new NumberFormatException(text);
        };
    }

    List<String> names() {
        return List.copyOf(columns.keySet());
    }

    List<List<double[]>> chains() {
        return List.copyOf(chains.values());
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

    private static String quoted(String text) {
        return "\"" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "\"";
    }

    private static IOException unreadable(Path file, @Nullable Exception cause) {
        String why = cause == null || cause instanceof CharacterCodingException
                ? "it is not text in UTF-8"
                : cause.getMessage();
        return new IOException(file + " cannot be read as Stan CSV: " + why + ".", cause);
    }
}
