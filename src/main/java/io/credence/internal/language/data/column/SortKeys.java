package io.credence.internal.language.data.column;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The order of a column's cells.
 *
 * @param keys for each row its number, its date as a day from 1970, or else its label's rank; NaN for a gap
 */
public record SortKeys(Column column, double[] keys) {
    public static SortKeys of(Column column) {
        if (column.cells() instanceof Numbers numbers) {
            return new SortKeys(column, numbers.values());
        }
        Texts texts = column.cells().texts();
        double[] ofEntry = new double[texts.entries()];
        Arrays.fill(ofEntry, Double.NaN);
        boolean numbers = texts.filled().allMatch(entry -> !Double.isNaN(texts.number(entry)));
        if (numbers) {
            texts.filled().forEach(entry -> ofEntry[entry] = texts.number(entry));
        } else if (texts.filled().allMatch(entry -> texts.date(entry) != null)) {
            texts.filled()
                    .forEach(entry -> ofEntry[entry] =
                            Objects.requireNonNull(texts.date(entry)).toEpochDay());
        } else {
            List<Integer> sorted = texts.filled()
                    .boxed()
                    .sorted(Comparator.comparing(texts::text))
                    .toList();
            IntStream.range(0, sorted.size()).forEach(rank -> ofEntry[sorted.get(rank)] = rank);
        }
        double[] keys = new double[texts.size()];
        Arrays.setAll(keys, row -> ofEntry[texts.entryOf(row)]);
        return new SortKeys(column, keys);
    }

    /** The keys without the gaps, rising. */
    public double[] sorted() {
        return Arrays.stream(keys).filter(key -> !Double.isNaN(key)).sorted().toArray();
    }

    /** The keys of so many cells at evenly spaced ranks, from the least to the greatest. NaN if all are gaps. */
    public double[] quantiles(int count) {
        double[] sorted = sorted();
        return IntStream.range(0, count)
                .mapToDouble(
                        k -> sorted.length == 0 ? Double.NaN : sorted[(int) (k * (sorted.length - 1L) / (count - 1))])
                .toArray();
    }

    /** The cell with this key, in its one spelling; empty for a gap. */
    public String textOf(double key) {
        int row = IntStream.range(0, keys.length)
                .filter(i -> Double.compare(keys[i], key) == 0)
                .findFirst()
                .orElseThrow();
        return column.cells() instanceof Texts texts
                ? Objects.requireNonNullElse(texts.label(texts.entryOf(row)), "")
                : column.textAt(row);
    }
}
