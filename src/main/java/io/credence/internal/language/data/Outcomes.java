package io.credence.internal.language.data;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.data.Table;
import io.credence.internal.language.access.Grant;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Labels;
import io.credence.model.Observed;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Reads columns as outcomes, which may have gaps, and under {@code on} may be absent. */
public final class Outcomes {
    /** What only {@link Observed} can do. */
    @FunctionalInterface
    public interface Factory {
        /** A NaN is a gap. In a row that is {@code later}, the true value lies beyond the one given. */
        Observed of(double[] values, IntPredicate later, List<String> classes);
    }

    public static final Grant<Factory> FACTORY = new Grant<>(Observed.class);

    private final View view;

    public Outcomes(View view) {
        this.view = view;
    }

    /** Numbers as they are, and anything else as classes. */
    public Observed outcome(String name) {
        return switch (view.kind(name)) {
            case NUMBERS -> FACTORY.get().of(read(name).numbersWithGaps(), row -> false, List.of());
            case YES_NO -> FACTORY.get().of(read(name).flagsWithGaps(), row -> false, List.of());
            case ORDERED, TEXT -> classes(name);
            case DATES ->
                throw new IllegalArgumentException("The column " + quoted(name) + " holds dates, which are no"
                        + " outcome. Add a column of the days from some start, and model that.");
        };
    }

    public Observed classes(String name) {
        return FACTORY.get().of(codes(name), row -> false, new Grouping(view).labels(name));
    }

    private double[] codes(String name) {
        return Arrays.stream(new Grouping(view).codesWithGaps(read(name)))
                .mapToDouble(code -> code == Labels.GAP ? Double.NaN : code)
                .toArray();
    }

    public Observed timesToEvent(String name, String event) {
        double[] times = read(name).numbersWithGaps();
        Column events = read(event);
        double[] happened = events.flagsWithGaps();
        for (int row = 0; row < times.length; row++) {
            if (Double.isNaN(happened[row]) && !Double.isNaN(times[row])) {
                throw events.refusal(row, "but that row has a time. Say whether the event happened then");
            }
        }
        return FACTORY.get().of(times, row -> happened[row] == 0, List.of());
    }

    /** The values of {@link #outcome}, as a new array with NaN for a gap. */
    public double[] numbers(String name) {
        Table.Kind kind = view.kind(name);
        return kind == Table.Kind.ORDERED || kind == Table.Kind.TEXT ? codes(name) : onlyNumbers(name);
    }

    /** The same, but text is refused. */
    public double[] onlyNumbers(String name) {
        return read(name).numbersWithGaps();
    }

    private Column read(String name) {
        Column column = view.orGaps(name);
        view.memory().noteRead(Topic.OUTCOMES, column);
        return column;
    }
}
