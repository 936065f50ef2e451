package io.credence.internal.language.data.column;

import io.credence.internal.numeric.memory.Lazy;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cells as they were written. Each distinct text is an entry, which is stored and interpreted once. */
public final class Texts implements Cells {
    private final int[] entryOfRow;
    private final List<String> entries;
    private final Supplier<Spelling> spelling;
    private final Supplier<double[]> numbers = Lazy.of(this::parseNumbers);
    private final Supplier<@Nullable LocalDate[]> dates = Lazy.of(this::parseDates);
    private final Supplier<@Nullable String[]> labels = Lazy.of(this::spellLabels);

    /** The entries are in the order in which rows first have them. */
    Texts(int[] entryOfRow, List<String> entries, Spelling assumed) {
        this.entryOfRow = entryOfRow;
        this.entries = entries;
        this.spelling = Lazy.of(() -> assumed.settledBy(entries));
    }

    /** A null is a gap. */
    public static Texts of(int size, IntFunction<@Nullable String> cell, Spelling assumed) {
        Entries entries = new Entries();
        int[] entryOfRow = new int[size];
        Arrays.setAll(entryOfRow, row -> entries.indexOf(Objects.requireNonNullElse(cell.apply(row), "")));
        return new Texts(entryOfRow, entries.list(), assumed);
    }

    @Override
    public int size() {
        return entryOfRow.length;
    }

    @Override
    public Texts select(int[] rows) {
        return of(rows.length, i -> text(entryOfRow[rows[i]]), spelling());
    }

    @Override
    public Texts texts() {
        return this;
    }

    Spelling spelling() {
        return spelling.get();
    }

    /** The same cells, in which NA and its like are text. */
    Texts withoutWordsForGaps() {
        return new Texts(entryOfRow, entries, spelling().withoutWordsForGaps());
    }

    public int entries() {
        return entries.size();
    }

    public int entryOf(int row) {
        return entryOfRow[row];
    }

    int firstRowOf(int entry) {
        int row = 0;
        while (entryOfRow[row] != entry) {
            row++;
        }
        return row;
    }

    public String text(int entry) {
        return entries.get(entry);
    }

    public boolean isGap(int entry) {
        return spelling().isGap(text(entry));
    }

    /** The entries that are no gaps. */
    IntStream filled() {
        return IntStream.range(0, entries()).filter(entry -> !isGap(entry));
    }

    /** NaN if the entry is no number. */
    double number(int entry) {
        return numbers.get()[entry];
    }

    @Nullable
    LocalDate date(int entry) {
        return dates.get()[entry];
    }

    /** The entry in the one spelling that it has as a label, whatever the source; null for a gap. */
    public @Nullable String label(int entry) {
        return labels.get()[entry];
    }

    /** Whether every cell is a gap or a number that loses nothing by being held as one. */
    public boolean areNumbers() {
        return filled().allMatch(entry -> !Double.isNaN(number(entry)) && !Numerals.isIdentifier(text(entry)));
    }

    private double[] parseNumbers() {
        return entries.stream()
                .map(String::strip)
                .mapToDouble(spelling()::number)
                .toArray();
    }

    private @Nullable LocalDate[] parseDates() {
        return entries.stream()
                .map(text -> Dates.parse(text.strip(), spelling().order()))
                .toArray(LocalDate[]::new);
    }

    private @Nullable String[] spellLabels() {
        boolean allNumbers = filled().allMatch(entry -> !Double.isNaN(number(entry)));
        boolean allDates = filled().allMatch(entry -> Dates.looksLikeOne(text(entry)) && date(entry) != null);
        @Nullable String[] spelt = new String[entries()];
        filled().forEach(entry -> {
            String text = text(entry);
            if (allDates) {
                spelt[entry] = String.valueOf(date(entry));
            } else {
                spelt[entry] =
                        allNumbers && !Numerals.isIdentifier(text) ? Numerals.label(number(entry)) : labelOf(text);
            }
        });
        return spelt;
    }

    /** A text as a label, where nothing is known of its column. */
    public static String labelOf(String text) {
        return Numerals.isPlain(text) && !Numerals.isIdentifier(text)
                ? Numerals.label(Double.parseDouble(text))
                : Normalizer.normalize(text, Normalizer.Form.NFC);
    }
}
