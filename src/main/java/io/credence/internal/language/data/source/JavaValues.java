package io.credence.internal.language.data.source;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Numbers;
import io.credence.internal.language.data.column.Numerals;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Collects a column of Java objects. It holds numbers for as long as all of them are. */
public final class JavaValues {
    /** Whole numbers beyond this lose digits as doubles, so they are kept as text: they are likely identifiers. */
    private static final double LARGEST_EXACT = 1e15;

    private final String name;
    private final DoubleStream.Builder numbers = DoubleStream.builder();
    private @Nullable List<@Nullable String> texts;

    public JavaValues(String name) {
        this.name = name;
    }

    public void add(@Nullable Object given) {
        Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
        if (value != null && !isNumber(value)) {
            asTexts().add(textOf(value));
            return;
        }
        // A float means the decimal that it prints as.
        double number = value == null
                ? Double.NaN
                : value instanceof Float ? Double.parseDouble(value.toString()) : ((Number) value).doubleValue();
        if (texts == null) {
            numbers.add(number);
        } else {
            texts.add(textOf(number));
        }
    }

    private static boolean isNumber(Object value) {
        return value instanceof Double
                || value instanceof Float
                || (value instanceof Number number && Math.abs(number.doubleValue()) < LARGEST_EXACT);
    }

    private List<@Nullable String> asTexts() {
        if (texts == null) {
            List<@Nullable String> earlier = new ArrayList<>();
            numbers.build().forEachOrdered(number -> earlier.add(textOf(number)));
            texts = earlier;
        }
        return texts;
    }

    private static @Nullable String textOf(double number) {
        return Double.isNaN(number) ? null : Numerals.label(number);
    }

    private static String textOf(Object value) {
        return value instanceof Enum<?> constant ? constant.name() : value.toString();
    }

    public Column column() {
        List<@Nullable String> all = texts;
        return new Column(
                name,
                all == null
                        ? new Numbers(numbers.build().toArray())
                        : Texts.of(all.size(), all::get, Spelling.IN_MEMORY));
    }
}
