package io.credence.data;

import io.credence.expr.Levels;
import io.credence.internal.language.data.Grouping;
import io.credence.internal.language.data.Outcomes;
import io.credence.internal.language.data.Preview;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Cells;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.language.data.source.CsvFile;
import io.credence.internal.language.data.source.CsvOutput;
import io.credence.internal.language.data.source.JdbcRows;
import io.credence.internal.language.data.source.RecordRows;
import io.credence.model.Observed;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Immutable named columns. The caller names the type of a column, and a cell that is not of it is refused with its
 * line, its column and its text. A name matches in any letter case, unless another matches exactly.
 *
 * <p>Inside a {@link io.credence.model.Recipe}, whatever sums up a column is learnt once, from the fitted table, and is
 * the same for any other rows: its kind, its labels, and its mean and sd.
 */
public final class Table {
    /** What a column holds. */
    public enum Kind {
        /** Numbers. */
        NUMBERS,
        /** Yes and no, or true and false. */
        YES_NO,
        /** Dates. */
        DATES,
        /** A category whose labels were declared, by {@link Table#ordered}. */
        ORDERED,
        /** Anything else. */
        TEXT
    }

    static {
        View.FACADE.open(Table::new, table -> table.view);
    }

    private final View view;

    private Table(View view) {
        this.view = view;
    }

    /** A table without columns. The first that is added sets its size. */
    public static Table empty() {
        return View.plain(Columns.NONE);
    }

    /**
     * Reads a file of separated values in UTF-8, plain or gzipped. It finds the separator, the header and the decimal
     * mark.
     *
     * @throws IllegalArgumentException if the file is no table, or too large for the heap
     */
    public static Table read(Path file) throws IOException {
        return View.plain(CsvFile.read(file, null, StandardCharsets.UTF_8));
    }

    /** The same, where numbers such as 1.234 and dates such as 03/04/2025 mean what they do in this locale. */
    public static Table read(Path file, Locale locale) throws IOException {
        return read(file, locale, StandardCharsets.UTF_8);
    }

    /** The same, in another encoding. A byte-order mark overrules it. */
    public static Table read(Path file, Locale locale, Charset charset) throws IOException {
        return View.plain(CsvFile.read(file, locale, charset));
    }

    /** A row for each record, and a column for each component. Null, NaN and an empty {@code Optional} are gaps. */
    public static Table of(List<? extends Record> records) {
        return View.plain(RecordRows.read(records));
    }

    /** The rows that a query has left to give, under its column labels. NULL is a gap. The result set stays open. */
    public static Table of(ResultSet rows) throws SQLException {
        return View.plain(JdbcRows.read(rows));
    }

    /** With this column added, or in place of the one of exactly this name. NaN is a gap. */
    public Table with(String name, double[] column) {
        return with(name, new Numbers(column.clone()));
    }

    /** With this column added, or in place of the one of exactly this name. */
    public Table with(String name, int[] column) {
        return with(name, new Numbers(Arrays.stream(column).asDoubleStream().toArray()));
    }

    /** With this column added, or in place of the one of exactly this name. */
    public Table with(String name, boolean[] column) {
        return with(name, Texts.of(column.length, row -> Boolean.toString(column[row]), Spelling.IN_MEMORY));
    }

    /** With this column added, or in place of the one of exactly this name. Null and blank are gaps. */
    public Table with(String name, @Nullable String[] column) {
        return with(name, Texts.of(column.length, row -> column[row], Spelling.IN_MEMORY));
    }

    /** With this column added, or in place of the one of exactly this name. Null is a gap. */
    public Table with(String name, @Nullable LocalDate[] column) {
        return with(name, Texts.of(column.length, row -> Objects.toString(column[row], ""), Spelling.IN_MEMORY));
    }

    private Table with(String name, Cells cells) {
        return over(view.columns().with(new Column(name, cells)));
    }

    private Table over(Columns columns) {
        return new Table(new View(columns, view.memory()));
    }

    /** The rows from {@code from} up to, but not including, {@code to}. */
    public Table rows(int from, int to) {
        return over(view.columns().rows(from, to));
    }

    /** These rows and then the other's. A column that only one of the two has gets gaps in the other's rows. */
    public Table append(Table other) {
        return over(view.columns().followedBy(other.view.columns()));
    }

    /** Makes a column a category with just these labels, in this order. The first is its baseline. */
    public Table ordered(String name, String... labels) {
        return over(view.ordered(name, List.of(labels)));
    }

    /** The number of rows. */
    public int size() {
        return view.columns().size();
    }

    /** The names of the columns, in order. */
    public List<String> names() {
        return view.names();
    }

    /** What a column holds. One that is mostly numbers or dates is refused for any other cell, not taken for text. */
    public Kind kind(String name) {
        return view.kind(name);
    }

    /** A column of finite numbers without gaps. Yes is 1, and no is 0. */
    public double[] numbers(String name) {
        return view.numbers(name);
    }

    /** The same, with this value in any gaps. */
    public double[] numbers(String name, double inGaps) {
        return view.numbers(name, inGaps);
    }

    /** A column of numbers, less the fitted table's mean and over its sd, whose divisor is n − 1. */
    public double[] standardised(String name) {
        return view.standardised(name);
    }

    /** A column of yes and no, true and false, or 1 and 0, without gaps. */
    public boolean[] flags(String name) {
        return view.predictor(name).flags();
    }

    /** A column of dates without gaps. */
    public LocalDate[] dates(String name) {
        return view.predictor(name).dates();
    }

    /** Any column as text, with null for a gap. Numbers and dates have one spelling, whatever their source. */
    public @Nullable String[] texts(String name) {
        Texts texts = view.predictor(name).cells().texts();
        return IntStream.range(0, texts.size())
                .mapToObj(row -> texts.label(texts.entryOf(row)))
                .toArray(String[]::new);
    }

    /**
     * A column of groups, sorted: as numbers, if all are. As labels, 3, 3.0 and "3" are one. For new rows they are all
     * the fitted groups, and then any new ones.
     *
     * @param nested further columns, which give a group for each combination that occurs, such as {@code Graz:3}
     */
    public Levels levels(String name, String... nested) {
        return new Grouping(view)
                .levels(Stream.concat(Stream.of(name), Stream.of(nested)).toList());
    }

    /** The same for a category, in which a label that the fitted table lacked is an error. */
    public Levels categories(String name) {
        return new Grouping(view).categories(name);
    }

    /** The labels that a column had in the fitted table. It may have gaps, and new rows may lack it. */
    public List<String> labels(String name) {
        return new Grouping(view).labels(name);
    }

    /**
     * A column for a likelihood, or to impute. It may have gaps, and new rows may lack it. Yes is 1 and no is 0, and
     * other text is read as {@link #classes}.
     */
    public Observed outcome(String name) {
        return new Outcomes(view).outcome(name);
    }

    /** Times to an event. Where the column {@code event} says no, it had not happened yet. */
    public Observed outcome(String name, String event) {
        return new Outcomes(view).timesToEvent(name, event);
    }

    /** An outcome as each row's index among its {@link #labels}, from 0, even if those are numbers. */
    public Observed classes(String name) {
        return new Outcomes(view).classes(name);
    }

    /** A statistic that is computed once, on the fitted table, and is saved with the fit under this name. */
    public double[] learnt(String name, Function<Table, double[]> statistic) {
        return view.learnt(name, statistic);
    }

    /** The same for texts. */
    public List<String> learntTexts(String name, Function<Table, List<String>> statistic) {
        return view.learntTexts(name, statistic);
    }

    /**
     * Writes CSV in UTF-8, replacing the file in one step. Text that a spreadsheet would take for a formula gets an
     * apostrophe before it, which {@link #read} takes off again.
     */
    public void write(Path file) throws IOException {
        CsvOutput.write(view.columns(), file);
    }

    /** The size, and the first rows. */
    @Override
    public String toString() {
        return Preview.of(view.columns());
    }
}
