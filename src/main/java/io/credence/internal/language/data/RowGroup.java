package io.credence.internal.language.data;

import io.credence.data.Table;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Digests;
import io.credence.internal.language.data.column.RowOrder;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a table that share a key.
 *
 * @param key the label in each of the key's columns, which is empty for a gap
 */
public record RowGroup(List<String> key, Columns table, int[] rows) {
    /** Its key, its rows, and a few answers. */
    private static final int BYTES_PER_GROUP = 1_000;

    /** Every group, sorted by key. */
    public static List<RowGroup> split(Columns table, List<String> keys) {
        List<Texts> columns =
                keys.stream().map(name -> table.get(name).cells().texts()).toList();
        Map<List<String>, IntStream.Builder> rows = new LinkedHashMap<>();
        for (int row = 0; row < table.size(); row++) {
            rows.computeIfAbsent(keyAt(row, columns), key -> IntStream.builder())
                    .add(row);
            double bytes = (double) rows.size() * BYTES_PER_GROUP;
            if (!Heap.holds(bytes)) {
                throw Heap.refusal(
                        "The answers for over " + rows.size() + " groups", bytes, "Take some of the groups at a time");
            }
        }
        List<RowGroup> groups = new ArrayList<>();
        rows.forEach(
                (key, own) -> groups.add(new RowGroup(key, table, own.build().toArray())));
        int[] firstRows = groups.stream().mapToInt(group -> group.rows[0]).toArray();
        List<Column> labels =
                keys.stream().map(name -> table.get(name).select(firstRows)).toList();
        return Arrays.stream(RowOrder.by(labels, groups.size()))
                .mapToObj(groups::get)
                .toList();
    }

    private static List<String> keyAt(int row, List<Texts> columns) {
        return columns.stream()
                .map(texts -> Objects.requireNonNullElse(texts.label(texts.entryOf(row)), ""))
                .toList();
    }

    /** The same rows, sorted by these columns and then by all, from left to right. */
    public RowGroup sorted(List<String> first) {
        Columns own = table.select(rows);
        List<Column> columns =
                Stream.concat(first.stream().map(own::get), own.all().stream()).toList();
        return new RowGroup(
                key,
                table,
                Arrays.stream(RowOrder.by(columns, rows.length))
                        .map(i -> rows[i])
                        .toArray());
    }

    public Table asTable() {
        return View.plain(table.select(rows));
    }

    /** A number that depends on the key alone. */
    public long digest() {
        long digest = 0;
        for (String label : key) {
            digest = Digests.add(digest, label);
        }
        return digest;
    }
}
