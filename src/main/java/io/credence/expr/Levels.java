package io.credence.expr;

import io.credence.internal.language.expr.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A column of group names. A vector declared over it has one element for each distinct name. */
public final class Levels {
    static {
        Groups.ACCESS.give(new Groups.Access() {
            @Override
            public Levels of(List<String> labels, int[] codes) {
                return new Levels(List.copyOf(labels), indexFrom(0, labels), codes);
            }

            @Override
            public Levels extended(Levels base, List<String> added, int[] codes) {
                return base.extended(added, codes);
            }

            @Override
            public int indexOf(Levels levels, String label) {
                return levels.index.applyAsInt(label);
            }
        });
    }

    private final List<String> labels;
    /** Gives −1 for a label that is not there. */
    private final ToIntFunction<String> index;

    private final int[] codes;

    private Levels(List<String> labels, ToIntFunction<String> index, int[] codes) {
        this.labels = labels;
        this.index = index;
        this.codes = codes;
    }

    private static Levels of(List<String> labels, String[] column) {
        ToIntFunction<String> index = indexFrom(0, labels);
        return new Levels(labels, index, Arrays.stream(column).mapToInt(index).toArray());
    }

    private static ToIntFunction<String> indexFrom(int first, List<String> labels) {
        Map<String, Integer> codes = new HashMap<>();
        labels.forEach(label -> codes.put(label, first + codes.size()));
        return label -> codes.getOrDefault(label, -1);
    }

    private Levels extended(List<String> added, int[] rows) {
        if (added.isEmpty()) {
            return new Levels(labels, index, rows);
        }
        List<String> all = new ArrayList<>(labels);
        all.addAll(added);
        ToIntFunction<String> further = indexFrom(size(), added);
        return new Levels(
                Collections.unmodifiableList(all),
                label -> Math.max(index.applyAsInt(label), further.applyAsInt(label)),
                rows);
    }

    /** The groups in a column that names one for each row, in sorted order. */
    public static Levels of(String... column) {
        requireNames(column);
        return of(Arrays.stream(column).distinct().sorted().toList(), column);
    }

    /** The same, with the groups in the order in which they first appear. */
    public static Levels inOrder(String... column) {
        requireNames(column);
        return of(Arrays.stream(column).distinct().toList(), column);
    }

    private static void requireNames(String[] column) {
        for (int i = 0; i < column.length; i++) {
            if (column[i] == null) {
                throw new IllegalArgumentException(
                        "column[" + i + "] is null. Give every row a group name, or leave the row out.");
            }
        }
    }

    /** Each row's group, as an index into {@link #labels}. */
    public int[] codes() {
        return codes.clone();
    }

    /** The distinct names, in the order of the elements. */
    public List<String> labels() {
        return labels;
    }

    /** The number of groups. */
    public int size() {
        return labels.size();
    }

    /** The index of a group. An unknown name is refused. */
    public int code(String label) {
        int code = index.applyAsInt(label);
        if (code < 0) {
            throw new IllegalArgumentException(
                    "There is no group \"" + label + "\" among " + this + ". Check its spelling and case.");
        }
        return code;
    }

    int[] codesIn(Levels declared) {
        return labels == declared.labels
                ? codes
                : Arrays.stream(codes)
                        .map(code -> declared.code(labels.get(code)))
                        .toArray();
    }

    /** {@code DE,oat}; or, where that could also mean another pair, quoted as in CSV: {@code "a,b","c"}. */
    static String pair(Levels rows, String row, Levels columns, String column) {
        String both = row + "," + column;
        boolean ambiguous = row.startsWith("\"") && column.endsWith("\"");
        for (int comma = both.indexOf(','); comma >= 0 && !ambiguous; comma = both.indexOf(',', comma + 1)) {
            ambiguous = comma != row.length()
                    && rows.index.applyAsInt(both.substring(0, comma)) >= 0
                    && columns.index.applyAsInt(both.substring(comma + 1)) >= 0;
        }
        return ambiguous ? quoted(row) + "," + quoted(column) : both;
    }

    private static String quoted(String label) {
        return '"' + label.replace("\"", "\"\"") + '"';
    }

    static @Nullable Levels agreed(@Nullable Levels a, @Nullable Levels b) {
        requireAgreed(a, b);
        return a == null ? b : a;
    }

    /** Refuses to pair elements by position where their names say otherwise. */
    static void requireAgreed(@Nullable Levels a, @Nullable Levels b) {
        if (a != null && b != null && !a.labels.equals(b.labels)) {
            throw new IllegalArgumentException("Cannot combine values over the groups " + a + " with values over " + b
                    + ". Pick one element for each row first, with at(levels).");
        }
    }

    @Override
    public String toString() {
        return size() <= 8
                ? labels.toString()
                : "[" + String.join(", ", labels.subList(0, 6)) + ", and " + (size() - 6) + " more]";
    }
}
