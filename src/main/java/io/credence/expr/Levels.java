package io.credence.expr;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column of group names. A vector declared over it has one element for each distinct name. */
public final class Levels {
    private final List<String> labels;
    private final Map<String, Integer> codesByLabel = new HashMap<>();
    private final int[] codes;

    private Levels(List<String> labels, List<String> column) {
        this.labels = List.copyOf(labels);
        labels.forEach(label -> codesByLabel.put(label, codesByLabel.size()));
        this.codes = column.stream().mapToInt(this::code).toArray();
    }

    /** The groups in a column that names one for each row, in sorted order. */
    public static Levels of(String... column) {
        requireNames(column);
        return new Levels(Arrays.stream(column).distinct().sorted().toList(), List.of(column));
    }

    /** The same, with the groups in the order in which they first appear. */
    public static Levels inOrder(String... column) {
        requireNames(column);
        return new Levels(Arrays.stream(column).distinct().toList(), List.of(column));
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
        Integer code = codesByLabel.get(label);
        if (code == null) {
            throw new IllegalArgumentException(
                    "There is no group \"" + label + "\" among " + this + ". Check its spelling and case.");
        }
        return code;
    }

    int[] codesIn(Levels declared) {
        int[] translated = labels.stream().mapToInt(declared::code).toArray();
        return Arrays.stream(codes).map(code -> translated[code]).toArray();
    }

    /** {@code DE,oat}; or, where that could also mean another pair, quoted as in CSV: {@code "a,b","c"}. */
    static String pair(Levels rows, String row, Levels columns, String column) {
        String both = row + "," + column;
        boolean ambiguous = row.startsWith("\"") && column.endsWith("\"");
        for (int comma = both.indexOf(','); comma >= 0 && !ambiguous; comma = both.indexOf(',', comma + 1)) {
            ambiguous = comma != row.length()
                    && rows.codesByLabel.containsKey(both.substring(0, comma))
                    && columns.codesByLabel.containsKey(both.substring(comma + 1));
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
