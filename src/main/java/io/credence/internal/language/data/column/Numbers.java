package io.credence.internal.language.data.column;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Cells that are all numbers or gaps. A gap is NaN. */
public record Numbers(double[] values) implements Cells {
    public static Numbers gaps(int size) {
        double[] values = new double[size];
        Arrays.fill(values, Double.NaN);
        return new Numbers(values);
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public Numbers select(int[] rows) {
        double[] selected = new double[rows.length];
        Arrays.setAll(selected, i -> values[rows[i]]);
        return new Numbers(selected);
    }

    @Override
    public Texts texts() {
        Map<Double, String> labels = new HashMap<>();
        return Texts.of(
                size(),
                row -> Double.isNaN(values[row]) ? null : labels.computeIfAbsent(values[row], Numerals::label),
                Spelling.IN_MEMORY);
    }
}
