package io.credence.data;

import static io.credence.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
    private static final String PLAIN = """
            shop,day,unit price,units,promo
            Graz,2025-03-01,1250.5,3,yes
            Sankt Pölten,2025-03-14,-2.25,1400,no
            Graz,2025-04-03,0.125,12,no
            """;

    @TempDir
    private Path folder;

    private Table read(byte[] bytes) throws IOException {
        return Table.read(Files.write(folder.resolve("t.csv"), bytes));
    }

    private Table read(String text) {
        try {
            return read(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void assertIsTheTable(Table table) {
        assertThat(table.texts("shop")).containsExactly("Graz", "Sankt Pölten", "Graz");
        assertThat(table.dates("day"))
                .containsExactly(LocalDate.of(2025, 3, 1), LocalDate.of(2025, 3, 14), LocalDate.of(2025, 4, 3));
        assertThat(table.numbers("unit price")).containsExactly(1250.5, -2.25, 0.125);
        assertThat(table.numbers("units")).containsExactly(3, 1400, 12);
        assertThat(table.flags("promo")).containsExactly(true, false, false);
        assertThat(Stream.of("shop", "day", "units", "promo").map(table::kind))
                .containsExactly(Table.Kind.TEXT, Table.Kind.DATES, Table.Kind.NUMBERS, Table.Kind.YES_NO);
    }

    private static String dated(String form) {
        return PLAIN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", form);
    }

    static Stream<String> ordinaryForms() {
        String german = PLAIN.replace(',', ';').replace('.', ',');
        return Stream.of(
                PLAIN,
                PLAIN.strip(),
                PLAIN.replace("\n", "\r\n"),
                PLAIN.replace("\n", "\r"),
                "\uFEFF" + PLAIN,
                PLAIN.replace(',', '\t'),
                PLAIN.replace(',', '|'),
                PLAIN.replace(',', ';'),
                german,
                german.replace(';', '\t'),
                german.replace("1250", "1.250").replace("1400", "1.400"),
                german.replace("1250", "1\u00a0250"),
                "sep=;\n" + german,
                "Verkäufe, März, April, alle, Läden\n\n" + german,
                PLAIN.replace("1250.5", "\"1,250.5\"").replace("1400", "\"1,400\""),
                PLAIN.replaceAll("[^,\n]+", "\"$0\""),
                PLAIN.replaceAll("[^,\n]+", " \"$0\" "),
                PLAIN.replace(",", " , "),
                PLAIN.replace("\n", ",\n"),
                PLAIN.replaceAll("(?m)^(?=.)", ","),
                PLAIN.replaceAll("(?m)^(?=[GS])", "7,").replace("shop", ",shop"),
                "Sales\n\n" + PLAIN,
                "Sales,,,,\n,,,,\n" + PLAIN + ",,,,\n\n",
                "Exported,2025-05-01\nBy,Ann\n" + PLAIN,
                "# one, two, three, four, five\n" + PLAIN,
                PLAIN.replace("yes\n", "yes\n\n  \n"),
                PLAIN.replace("shop,day,unit price", "SHOP,Day,Unit_Price"),
                PLAIN.replace("yes", "TRUE").replace("no", "False"),
                PLAIN.replace("yes", "Y").replace("no", "n"),
                PLAIN.replace("1400", "1.4E+03").replace(",3,", ",3.0,").replace("-2", "−2"),
                PLAIN.replace("ö", "o\u0308"),
                dated("$3/$2/$1"),
                dated("$2/$3/$1"),
                dated("$3.$2.$1"),
                dated("$1/$2/$3"),
                dated("$0 00:00:00"),
                dated("$0T00:00:00Z"),
                dated("$3 M$2 $1").replace("M03", "Mar").replace("M04", "APRIL"),
                dated("\"M$2 $3, $1\"").replace("M03", "March").replace("M04", "Apr"));
    }

    @ParameterizedTest
    @MethodSource("ordinaryForms")
    void everyOrdinaryFormIsTheSameTable(String text) {
        assertIsTheTable(read(text));
    }

    @Test
    void aFileMayBeGzippedOrInAMarkedOrNamedEncoding() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(PLAIN.getBytes(StandardCharsets.UTF_8));
        }
        assertIsTheTable(read(zipped.toByteArray()));
        assertIsTheTable(read(("\uFEFF" + PLAIN).getBytes(StandardCharsets.UTF_16LE)));

        Path latin = Files.write(folder.resolve("latin.csv"), PLAIN.getBytes(StandardCharsets.ISO_8859_1));
        assertThatIllegalArgumentException().isThrownBy(() -> Table.read(latin)).withMessageContaining("UTF-8");
        assertIsTheTable(Table.read(latin, Locale.US, StandardCharsets.ISO_8859_1));
    }

    @Test
    void whatIsAmbiguousTakesALocale() throws IOException {
        Table table = read("day;n\n03/04/2025;1.234\n05/04/2025;980\n");
        assertRefused(
                () -> table.dates("day"), "line 2", "\"day\"", "03/04/2025", "2025-04-03 or 2025-03-04", "Locale");
        assertRefused(() -> table.kind("day"), "03/04/2025");
        assertRefused(() -> table.numbers("n"), "line 2", "\"n\"", "1.234", "Locale");

        Table german = Table.read(folder.resolve("t.csv"), Locale.GERMANY);
        assertThat(german.dates("day")[0]).isEqualTo("2025-04-03");
        assertThat(german.numbers("n")).containsExactly(1234, 980);
        Table american = Table.read(folder.resolve("t.csv"), Locale.US);
        assertThat(american.dates("day")[0]).isEqualTo("2025-03-04");
        assertThat(american.numbers("n")).containsExactly(1.234, 980);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1400|many|units|line 3|many",
                "1400|$1400|units|line 3|$1400",
                "1400|NA|units|line 3|gap",
                "1400|1e999|units|line 3|not finite",
                "0.125|\"0,5\"|unit price|line 4|decimal point"
            })
    void aCellThatIsNoNumberIsNamed(String cell, String changed, String column, String line, String text) {
        Table table = read(PLAIN.replace(cell, changed));
        assertRefused(() -> table.numbers(column), line + " of t.csv", column, text);
    }

    @Test
    void oneWordDoesNotMakeNumbersText() {
        Table table = read(PLAIN.replace("1400", "many"));
        assertRefused(() -> table.kind("units"), "line 3", "many");
        assertRefused(() -> table.outcome("units"), "line 3", "many");
        assertThat(table.rows(2, 3).numbers("units")).containsExactly(12);
    }

    @Test
    void linesAreThoseOfTheFileWhereverTheRowGoes() {
        Table table = read("Title\n\nnote,x\n\"two\nlines\",1\n\nb,oops\nc,3\n");
        assertRefused(() -> table.numbers("x"), "line 7");
        assertRefused(() -> table.rows(2, 3).append(table.rows(1, 3)).numbers("x"), "line 7");
    }

    @Test
    void numbersInAColumnOfTextKeepTheirSpelling() {
        assertThat(read("code,n\n\"1,20\",1\n12E3,1\n007,1\nx,1\n").texts("code"))
                .containsExactly("1,20", "12E3", "007", "x");
        assertThat(read("id\n12345678901234567\n12345678901234568\n")
                        .levels("id")
                        .size())
                .isEqualTo(2);
    }

    @Test
    void naIsAGapUnlessItIsDeclaredALabel() {
        Table table = read("region,n\nNA,1\nEU,2\n");
        assertRefused(() -> table.levels("region"), "line 2", "\"NA\"", "ordered");
        assertThat(table.ordered("region", "NA", "EU").levels("region").codes()).containsExactly(0, 1);
    }

    @ParameterizedTest
    @CsvSource({"N/A", "n/a", "'#N/A'", "NULL", "NaN"})
    void soIsAnyOtherWordForAGapEvenAboveTheFirstText(String word) {
        Table table = read("grade,n\n" + word + ",1\n1,2\npass,3\n" + word + ",4\n");
        assertThat(table.texts("grade")).containsExactly(null, "1", "pass", null);
        assertThat(table.ordered("grade", word, "1", "pass").texts("grade")).containsExactly(word, "1", "pass", word);
    }

    @Test
    void oneColumnKeepsItsGapsAndItsDecimalCommas() {
        assertThat(read("x\n1,5\n\n2,5\n\n").numbers("x", -1)).containsExactly(1.5, -1, 2.5);
    }

    @Test
    void noRowIsDroppedOrMadeUp() {
        assertRefused(() -> read(PLAIN.replace(",1400", "")), "Line 3", "4 cells");
        assertRefused(() -> read(PLAIN.replace("1400", "1,400")), "Line 3", "column 6");
        assertRefused(() -> read(PLAIN.replace("Sankt", "\"Sankt")), "line 3", "quote");
        assertRefused(() -> read(PLAIN + "Total,,1248.375,1415,\n"), "line 5", "total");
        assertRefused(() -> read(PLAIN.replace("day,", ",")), "column 2", "no name");
        assertRefused(() -> read(PLAIN.replace("day,", "units,")), "two columns");
        assertRefused(() -> read("1,2\n3,4\n"), "header");
        assertRefused(() -> read("\n \n"), "empty");
        assertThat(read("a,b\n").size()).isZero();
    }

    @Test
    void everyDoubleIsReadToItsLastBit() {
        Random random = new Random(1);
        List<String> texts = IntStream.range(0, 60_000)
                .mapToObj(i -> {
                    double value = random.nextGaussian() * Math.pow(10, random.nextInt(16) - 8);
                    return i % 2 == 0
                            ? Double.toString(value)
                            : new BigDecimal(value, new MathContext(1 + random.nextInt(20))).toPlainString();
                })
                .toList();
        assertThat(read("x\n" + String.join("\n", texts)).numbers("x"))
                .isEqualTo(texts.stream().mapToDouble(Double::parseDouble).toArray());
    }

    @Test
    void damagedFilesAreReadOrRefused() {
        Random random = new Random(1);
        String marks = ",;\t\"\n\r.-e0 '/\u0000é";
        int refused = 0;
        for (int i = 0; i < 600; i++) {
            StringBuilder text = new StringBuilder(PLAIN);
            for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(3), "" + marks.charAt(random.nextInt(marks.length())));
            }
            try {
                Table table = read(text.toString());
                table.names().forEach(name -> assertThat(table.kind(name)).isNotNull());
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining("t.csv");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 599);
    }

    @Test
    void whatIsWrittenHoldsNoFormulaAndIsReadBack() throws IOException {
        String[] texts = {"=1+1", "+a", "-b", "@c", "'=d", "a;\"b\",\nc", "Pölten", null};
        double[] numbers = {-1.5, 1e-12, 1e300, 0.1 + 0.2, 3, 1.234, 0, Double.NaN};
        Path file = folder.resolve("out.csv");
        Table.empty().with("=name", texts).with("x", numbers).write(file);

        try (CSVParser parser =
                CSVFormat.DEFAULT.parse(new StringReader(Files.readString(file).substring(1)))) {
            assertThat(parser.stream().map(record -> record.get(0)))
                    .startsWith("'=name", "'=1+1", "'+a", "'-b", "'@c", "''=d");
        }
        Table back = Table.read(file);
        assertThat(back.texts("=name")).isEqualTo(texts);
        assertThat(back.numbers("x", Double.NaN)).isEqualTo(numbers);
    }

    @Test
    void commasInNamesAndInNumbersDoNotMakeTheSeparator() {
        Table table = read("Height, m;Weight, kg\n1,75;70,5\n1,62;58,2\n");
        assertThat(table.names()).containsExactly("Height, m", "Weight, kg");
        assertThat(table.numbers("Weight, kg")).containsExactly(70.5, 58.2);
        assertThat(read("a,b,city|state\n1,2,Graz|ST\n").names()).containsExactly("a", "b", "city|state");
    }
}
