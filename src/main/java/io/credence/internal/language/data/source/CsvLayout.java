package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Dates;
import io.credence.internal.language.data.column.Numerals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * How a file is laid out, as its start shows.
 *
 * @param above the number of records above the header, empty ones included
 * @param rows how many of the first rows agree with the header, which ranks the separators
 * @param decimalCommas whether those rows have commas, and only within numbers, so that commas separate nothing
 */
record CsvLayout(char separator, int above, int rows, boolean decimalCommas, int width) {
    /** The rarer in text, the earlier, so that it wins a tie. */
    private static final String SEPARATORS = "\t;|,";

    private static final int MOST_RECORDS = 200;
    private static final Pattern DECLARED = Pattern.compile("\"?sep=(.)\"?\\h*\\R");

    /** @param whole whether the start is all of the file, so that its last record is complete */
    static CsvLayout of(String start, boolean whole) {
        Matcher declared = DECLARED.matcher(start);
        if (declared.lookingAt()) {
            char separator = declared.group(1).charAt(0);
            return with(separator, records(start.substring(declared.end()), separator, whole))
                    .map(below ->
                            new CsvLayout(separator, below.above + 1, below.rows, below.decimalCommas, below.width))
                    .orElse(new CsvLayout(separator, 1, 0, false, 0));
        }
        return SEPARATORS
                .chars()
                .mapToObj(separator -> with((char) separator, records(start, (char) separator, whole)))
                .flatMap(Optional::stream)
                .max(Comparator.comparingInt(CsvLayout::rows)
                        .thenComparing(CsvLayout::decimalCommas)
                        .thenComparingInt(CsvLayout::width))
                .orElseGet(() -> atTheTop(start));
    }

    /** One column, or a table whose faults the reader is to report. */
    private static CsvLayout atTheTop(String start) {
        int above = (int) start.lines().takeWhile(String::isBlank).count();
        String first = start.lines().skip(above).findFirst().orElse("");
        int separator = SEPARATORS
                .chars()
                .filter(one -> records(first, (char) one, true).stream().anyMatch(cells -> cells.size() > 1))
                .findFirst()
                .orElse(SEPARATORS.charAt(0));
        return new CsvLayout((char) separator, above, 0, false, 0);
    }

    static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
    }

    /** As far as they parse, which with the wrong separator may not be far. */
    private static List<List<String>> records(String start, char separator, boolean whole) {
        List<List<String>> records = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(start, format(separator))) {
            parser.stream().limit(MOST_RECORDS).forEach(record -> records.add(record.toList()));
        } catch (IOException | UncheckedIOException e) {
            return records;
        }
        return whole || records.size() < 2 ? records : records.subList(0, records.size() - 1);
    }

    /** The header is the first record that names every column with values below it. Row names need no name. */
    private static Optional<CsvLayout> with(char separator, List<List<String>> records) {
        boolean belowTitles = true;
        for (int above = 0; above < records.size(); above++) {
            List<String> header = records.get(above);
            List<List<String>> body = records.subList(above + 1, records.size()).stream()
                    .filter(record -> filled(record) > 0)
                    .toList();
            long numbers = header.stream().filter(CsvLayout::isValue).count();
            if (numbers > 0 && (numbers == filled(header) || !belowTitles) && names(header, body)) {
                return Optional.empty();
            }
            if (header.size() > 1 && filled(header) > 0 && !header.get(0).startsWith("# ") && names(header, body)) {
                int rows = (int)
                        body.stream().filter(record -> fits(header, record)).count();
                return body.isEmpty() && above > 0
                        ? Optional.empty()
                        : Optional.of(new CsvLayout(
                                separator, above, rows, separator != ',' && hasDecimalCommas(body), header.size()));
            }
            belowTitles &= filled(header) <= 1;
        }
        return Optional.empty();
    }

    private static boolean hasDecimalCommas(List<List<String>> body) {
        List<String> withCommas = body.stream()
                .flatMap(List::stream)
                .filter(cell -> cell.contains(","))
                .toList();
        return !withCommas.isEmpty() && withCommas.stream().allMatch(CsvLayout::isValue);
    }

    static boolean isValue(String cell) {
        return !Double.isNaN(Numerals.parseEitherWay(cell)) || Dates.looksLikeOne(cell);
    }

    /** A few rows that do not fit are faults of their own. */
    private static boolean names(List<String> header, List<List<String>> body) {
        return 2 * body.stream().filter(record -> fits(header, record)).count() >= body.size();
    }

    private static boolean fits(List<String> header, List<String> record) {
        return IntStream.range(1, Math.max(header.size(), record.size()))
                .allMatch(j -> (j < header.size() && !header.get(j).isBlank())
                        ? j < record.size()
                        : j >= record.size() || record.get(j).isBlank());
    }

    private static long filled(List<String> record) {
        return record.stream().filter(cell -> !cell.isBlank()).count();
    }
}
