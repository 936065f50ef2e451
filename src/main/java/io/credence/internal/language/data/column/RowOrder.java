package io.credence.internal.language.data.column;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts rows by what they hold, so that the order in which they came leaves no trace. */
public final class RowOrder {
    private RowOrder() {}

    /** The rows, by the first column and then by the next. Gaps come last. */
    public static int[] by(List<Column> columns, int rows) {
        List<Comparator<Integer>> orders = columns.stream().map(RowOrder::of).toList();
        return IntStream.range(0, rows)
                .boxed()
                .sorted((first, second) -> {
                    int sign = 0;
                    for (int j = 0; sign == 0 && j < orders.size(); j++) {
                        sign = orders.get(j).compare(first, second);
                    }
                    return sign;
                })
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static Comparator<Integer> of(Column column) {
        if (!column.order().isEmpty()) {
            int[] codes = Labels.of(column).codes();
            return (first, second) -> Integer.compareUnsigned(codes[first], codes[second]);
        }
        if (column.cells() instanceof Numbers numbers) {
            return Comparator.comparingDouble(row -> numbers.values()[row]);
        }
        Texts texts = column.cells().texts();
        Comparator<Integer> byLabel = Comparator.comparing(
                row -> texts.label(texts.entryOf(row)), Comparator.nullsLast(Comparator.<String>naturalOrder()));
        return Comparator.<Integer>comparingDouble(row -> texts.number(texts.entryOf(row)))
                .thenComparing(byLabel);
    }
}
