package io.credence.internal.language.data;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.data.Table;
import io.credence.internal.language.access.Facade;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** A table as it is read: its columns, and the memory that decides what is learnt and what is recalled. */
public record View(Columns columns, Memory memory) {
    public static final Facade<Table, View> FACADE = new Facade<>(Table.class);

    /** A table outside any recipe. */
    public static Table plain(Columns columns) {
        return FACADE.wrap(new View(columns, Memory.NONE));
    }

    public static View of(Table table) {
        return FACADE.unwrap(table);
    }

    public static Columns columnsOf(Table table) {
        return of(table).columns;
    }

    /** Under {@code on} they include the fitted names, whether or not the new rows have them. */
    public List<String> names() {
        return Stream.concat(fittedNames().stream(), columns.names().stream())
                .distinct()
                .toList();
    }

    private List<String> fittedNames() {
        return memory.recalled().map(lessons -> lessons.columns(Topic.NAMES)).orElse(List.of());
    }

    /** The fitted name of a column that the new rows lack, if that is what this name means. */
    private Optional<String> absent(String name) {
        if (memory.recalled().isEmpty() || columns.names().contains(name)) {
            return Optional.empty();
        }
        return Columns.meantAmong(names(), name)
                .filter(found -> !columns.names().contains(found));
    }

    /** The column, or gaps in place of one that only the fitted table had. */
    Column orGaps(String name) {
        return absent(name).map(columns::gaps).orElseGet(() -> columns.get(name));
    }

    /** A column that must be there, and whose cells are about to be read. */
    public Column predictor(String name) {
        if (absent(name).isPresent()) {
            throw columns.absence(
                    name,
                    " The recipe reads it, so add it. If it is the outcome, read it with data.outcome, and compute"
                            + " any statistic of it in data.learnt.");
        }
        Column column = columns.get(name);
        memory.noteRead(Topic.PREDICTORS, column);
        return column;
    }

    public Columns ordered(String name, List<String> labels) {
        return absent(name).isPresent()
                ? columns
                : columns.with(columns.get(name).ordered(labels));
    }

    public Table.Kind kind(String name) {
        Column column = orGaps(name);
        return Table.Kind.valueOf(memory.lesson(
                        Topic.KIND.of(column.name()),
                        column,
                        () -> Lesson.of(List.of(kindOf(column).name())))
                .texts()
                .get(0));
    }

    /** Whether a column holds dates where a time or a number is needed, as months such as 2025-04 are. */
    public boolean isDated(String name) {
        Table.Kind kind = kind(name);
        return kind == Table.Kind.DATES
                || (kind == Table.Kind.TEXT && predictor(name).readsAsDates());
    }

    private static Table.Kind kindOf(Column column) {
        if (!column.order().isEmpty()) {
            return Table.Kind.ORDERED;
        }
        if (column.isYesNo()) {
            return Table.Kind.YES_NO;
        }
        return column.isNumeric() ? Table.Kind.NUMBERS : column.isDates() ? Table.Kind.DATES : Table.Kind.TEXT;
    }

    public double[] numbers(String name) {
        Column column = predictor(name);
        return memory.named(column.name(), column.numbers());
    }

    public double[] numbers(String name, double inGaps) {
        Column column = predictor(name);
        double[] values = column.numbersWithGaps();
        Arrays.setAll(values, row -> Double.isNaN(values[row]) ? inGaps : values[row]);
        return memory.named(column.name(), values);
    }

    public double[] standardised(String name) {
        Column column = predictor(name);
        double[] values = column.numbers();
        double[] scale = memory.lesson(Topic.SCALE.of(column.name()), column, () -> scaleOf(column.name(), values))
                .numbers();
        Arrays.setAll(values, row -> (values[row] - scale[0]) / scale[1]);
        return memory.named("standardised(" + column.name() + ")", values);
    }

    private static Lesson scaleOf(String name, double[] values) {
        double mean = StatUtils.mean(values);
        double sd = Math.sqrt(StatUtils.variance(values));
        if (Arrays.stream(values).allMatch(value -> value == values[0]) || !(sd > 0 && Double.isFinite(sd))) {
            throw new IllegalArgumentException("The column " + quoted(name) + " has no sd to be standardised"
                    + " by, since it is constant or its values are extreme. Leave it out, or read it with numbers.");
        }
        return Lesson.of(mean, sd);
    }

    public double[] learnt(String name, Function<Table, double[]> statistic) {
        return memory.named(
                name,
                learnt(
                                Topic.NUMBERS,
                                name,
                                table -> Lesson.of(statistic.apply(table).clone()))
                        .numbers()
                        .clone());
    }

    public List<String> learntTexts(String name, Function<Table, List<String>> statistic) {
        return learnt(Topic.TEXTS, name, table -> Lesson.of(statistic.apply(table)))
                .texts();
    }

    private Lesson learnt(Topic topic, String name, Function<Table, Lesson> learn) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("A name is blank. Give what is learnt a name to save it under.");
        }
        return memory.lesson(topic.of(name), name, () -> learn.apply(plain(columns)));
    }
}
