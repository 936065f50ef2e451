package io.credence.internal.language.data.column;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Named cells that know where they came from. Each way of reading them refuses a cell that is not of its type.
 *
 * @param order the labels of a category, where they were declared; else empty
 */
public record Column(String name, Cells cells, Places places, List<String> order) {

    public Column(String name, Cells cells) {
        this(name, cells, Places.IN_MEMORY, List.of());
    }

    public int size() {
        return cells.size();
    }

    Column named(String other) {
        return new Column(other, cells, places, order);
    }

    public Column select(int[] rows) {
        return new Column(name, cells.select(rows), places.select(rows), order);
    }

    /** The same cells as a category with these labels, of which NA may be one. */
    public Column ordered(List<String> labels) {
        List<String> spelt = labels.stream().map(Texts::labelOf).toList();
        if (spelt.isEmpty() || Set.copyOf(spelt).size() < spelt.size()) {
            throw new IllegalArgumentException(
                    "The order of " + quoted(name) + " is " + listed(labels) + ". List each of its labels once.");
        }
        Column ordered = new Column(name, cells, places, spelt).takingAsLabels(spelt);
        Labels.of(ordered);
        return ordered;
    }

    /** The same, but where NA or its like is among the labels, it is no gap. */
    public Column takingAsLabels(List<String> labels) {
        return cells instanceof Texts texts
                        && IntStream.range(0, texts.entries())
                                .anyMatch(entry -> texts.isGap(entry) && labels.contains(texts.text(entry)))
                ? new Column(name, texts.withoutWordsForGaps(), places, order)
                : this;
    }

    Column followedBy(Column other) {
        Cells both;
        if (asNumbers(cells) instanceof Numbers first && asNumbers(other.cells) instanceof Numbers second) {
            double[] values = Arrays.copyOf(first.values(), Math.addExact(size(), other.size()));
            System.arraycopy(second.values(), 0, values, size(), other.size());
            both = new Numbers(values);
        } else {
            // Labels are spelt alike, whatever the sources were.
            Texts first = takingAsLabels(other.order).cells.texts();
            Texts second = other.takingAsLabels(order).cells.texts();
            both = Texts.of(
                    Math.addExact(size(), other.size()),
                    row -> row < size() ? first.label(first.entryOf(row)) : second.label(second.entryOf(row - size())),
                    Spelling.IN_MEMORY);
        }
        Column joined = new Column(name, both, places.followedBy(size(), other.places), List.of());
        List<String> declared = order.isEmpty() ? other.order : order;
        return declared.isEmpty() ? joined : joined.ordered(declared);
    }

    private static Cells asNumbers(Cells cells) {
        return cells instanceof Texts texts && texts.areNumbers() ? new Numbers(byRow(texts, texts::number)) : cells;
    }

    private static double[] byRow(Texts texts, IntToDoubleFunction ofEntry) {
        double[] values = new double[texts.size()];
        Arrays.setAll(values, row -> ofEntry.applyAsDouble(texts.entryOf(row)));
        return values;
    }

    public boolean isYesNo() {
        return cells instanceof Texts texts
                && YesNo.areAll(texts.filled().mapToObj(texts::text).toList());
    }

    /** Whether every cell is a number or a gap. A column that is mostly so is refused, rather than taken for text. */
    public boolean isNumeric() {
        if (cells instanceof Texts texts && !isMostly(texts, Numerals::isQuantity)) {
            return false;
        }
        numbersWithGaps();
        return true;
    }

    /** The same for dates. */
    public boolean isDates() {
        if (!(cells instanceof Texts texts && isMostly(texts, Dates::looksLikeOne))) {
            return false;
        }
        requireDates(texts);
        return true;
    }

    /** Whether {@link #dates} reads every cell. Months such as 2025-04 could be labels, so they are dates only so. */
    public boolean readsAsDates() {
        return cells instanceof Texts texts
                && !texts.areNumbers()
                && texts.filled().allMatch(entry -> texts.date(entry) != null);
    }

    private static boolean isMostly(Texts texts, Predicate<String> test) {
        int[] votes = new int[texts.entries()];
        texts.filled()
                .forEach(entry -> votes[entry] = test.test(texts.text(entry).strip()) ? 1 : -1);
        return IntStream.range(0, texts.size())
                        .map(row -> votes[texts.entryOf(row)])
                        .sum()
                >= 0;
    }

    /** A new array. */
    public double[] numbers() {
        double[] values = numbersWithGaps();
        for (int row = 0; row < values.length; row++) {
            if (Double.isNaN(values[row])) {
                throw gap(row, "a number");
            }
        }
        return values;
    }

    /** A new array, with NaN for a gap. Yes is 1 and no is 0. */
    public double[] numbersWithGaps() {
        if (isYesNo()) {
            return flagsWithGaps();
        }
        double[] values = cells instanceof Numbers numbers ? numbers.values().clone() : parsed((Texts) cells);
        for (int row = 0; row < values.length; row++) {
            if (Double.isInfinite(values[row])) {
                throw refusal(row, "which is not finite. Correct it, or leave the cell empty");
            }
        }
        return values;
    }

    private double[] parsed(Texts texts) {
        OptionalInt stray = texts.filled()
                .filter(entry -> Double.isNaN(texts.number(entry)))
                .findFirst();
        if (stray.isPresent()) {
            throw refusal(texts.firstRowOf(stray.getAsInt()), whyNoNumber(texts, texts.text(stray.getAsInt())));
        }
        return byRow(texts, texts::number);
    }

    private static String whyNoNumber(Texts texts, String text) {
        if (texts.spelling().isDoubtful(text)) {
            return "whose mark could set off decimals or thousands. Save the numbers without thousands marks, or say"
                    + " how they are written, as in Table.read(file, Locale.GERMANY)";
        }
        return Double.isNaN(Numerals.parseEitherWay(text))
                ? "which is not a number. Write it as digits alone, or leave the cell empty if it is missing. If the"
                        + " column is a category, list its labels with ordered(name, labels...)"
                : "but other cells have a decimal " + (texts.spelling().decimal() == '.' ? "point" : "comma")
                        + ". Write all its numbers in one way";
    }

    /** 1 for yes, 0 for no, and NaN for a gap. */
    public double[] flagsWithGaps() {
        Texts texts = cells.texts();
        double[] flags = new double[texts.entries()];
        Arrays.setAll(flags, entry -> {
            String label = texts.label(entry);
            int flag = label == null ? 0 : YesNo.valueOf(label);
            if (flag < 0) {
                throw refusal(
                        texts.firstRowOf(entry),
                        "which is neither yes nor no. Write yes or no, true or false, or 1 or 0");
            }
            return label == null ? Double.NaN : flag;
        });
        return byRow(texts, entry -> flags[entry]);
    }

    public boolean[] flags() {
        double[] values = flagsWithGaps();
        boolean[] flags = new boolean[values.length];
        for (int row = 0; row < flags.length; row++) {
            if (Double.isNaN(values[row])) {
                throw gap(row, "yes or no");
            }
            flags[row] = values[row] == 1;
        }
        return flags;
    }

    public LocalDate[] dates() {
        Texts texts = cells.texts();
        requireDates(texts);
        LocalDate[] dates = new LocalDate[size()];
        for (int row = 0; row < dates.length; row++) {
            LocalDate date = texts.date(texts.entryOf(row));
            if (date == null) {
                throw gap(row, "a date");
            }
            dates[row] = date;
        }
        return dates;
    }

    private void requireDates(Texts texts) {
        OptionalInt stray =
                texts.filled().filter(entry -> texts.date(entry) == null).findFirst();
        if (stray.isPresent()) {
            throw refusal(texts.firstRowOf(stray.getAsInt()), whyNoDate(texts, texts.text(stray.getAsInt())));
        }
    }

    private static String whyNoDate(Texts texts, String text) {
        LocalDate dayFirst = Dates.parse(text, Dates.Order.DAY_FIRST);
        LocalDate monthFirst = Dates.parse(text, Dates.Order.MONTH_FIRST);
        if (dayFirst == null && monthFirst == null) {
            return "which is not a date. Write it as 2025-04-03, with the year in full and no time of day";
        }
        return texts.spelling().order() == Dates.Order.UNKNOWN
                ? "which could be " + dayFirst + " or " + monthFirst + ". Write dates in that form, or say whose they"
                        + " are, as in Table.read(file, Locale.UK)"
                : "but other cells have the day and the month the other way round. Write dates as 2025-04-03";
    }

    /** The error for a gap where something else is needed. */
    public IllegalArgumentException gap(int row, String needed) {
        return refusal(
                row,
                "but " + needed + " is needed. Fill it in, or remove the row. Only an outcome, or a column that is"
                        + " imputed, may have gaps"
                        + (textAt(row).isBlank() ? "" : "; if it is a label, list it in ordered(name, labels...)"));
    }

    /** The error for one cell. {@code why} goes on from its text, and has no full stop at its end. */
    public IllegalArgumentException refusal(int row, String why) {
        String text = textAt(row);
        return new IllegalArgumentException("In " + places.of(row) + ", column " + quoted(name)
                + (text.isBlank() ? " has a gap, " : " has " + quoted(text) + ", ") + why + ".");
    }

    public String textAt(int row) {
        return cells.select(new int[] {row}).texts().text(0);
    }
}
