package io.credence.internal.language.data.column;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.memory.Lazy;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Columns of one length under distinct names. Immutable. */
public final class Columns {
    public static final Columns NONE = new Columns(0, List.of());

    private static final Pattern WORD_BREAKS = Pattern.compile("[\\h\\s_.-]+");

    private final int size;
    private final Map<String, Column> byName = new LinkedHashMap<>();
    private final Supplier<Map<String, List<Column>>> byLikeness =
            Lazy.of(() -> byName.values().stream().collect(Collectors.groupingBy(column -> likeness(column.name()))));

    public Columns(int size, List<Column> columns) {
        this.size = size;
        for (Column column : columns) {
            if (column.name().isBlank() || byName.put(column.name(), column) != null) {
                throw new IllegalArgumentException("A column is named " + quoted(column.name())
                        + ", which is blank or already taken. Give each column a name of its own.");
            }
            if (column.size() != size) {
                throw new IllegalArgumentException("The column " + quoted(column.name()) + " has " + column.size()
                        + " rows, but the table has " + size + ". Give every column the same length.");
            }
        }
    }

    public int size() {
        return size;
    }

    public List<String> names() {
        return List.copyOf(byName.keySet());
    }

    public Collection<Column> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** The same for names that differ only in letter case, or in how their words are set apart. */
    private static String likeness(String name) {
        return WORD_BREAKS
                .matcher(Normalizer.normalize(name, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    /** The column of this name, or else the only one whose name is like it. */
    public Optional<Column> find(String name) {
        Column exact = byName.get(name);
        if (exact != null) {
            return Optional.of(exact);
        }
        List<Column> alike = byLikeness.get().getOrDefault(likeness(name), List.of());
        return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
    }

    /** The one of these names that {@link #find} would take this one for. */
    public static Optional<String> meantAmong(List<String> names, String name) {
        return new Columns(0, names.stream().map(NONE::gaps).toList())
                .find(name)
                .map(Column::name);
    }

    public Column get(String name) {
        return find(name).orElseThrow(() -> absence(name, ""));
    }

    /** The error for a column that is not there, with any further advice. */
    public IllegalArgumentException absence(String name, String advice) {
        return new IllegalArgumentException(
                "The table has no column " + quoted(name) + ". It has " + listed(names()) + "." + advice);
    }

    /** The column that stands for one of another table, under that name. None stands for two of its names. */
    public Optional<Column> standingFor(String name, Collection<String> otherNames) {
        return find(name)
                .filter(column -> column.name().equals(name) || !otherNames.contains(column.name()))
                .map(column -> column.named(name));
    }

    /** With this column added, or in place of the one of exactly its name. */
    public Columns with(Column column) {
        Map<String, Column> changed = new LinkedHashMap<>(byName);
        changed.put(column.name(), column);
        return new Columns(byName.isEmpty() ? column.size() : size, List.copyOf(changed.values()));
    }

    public Columns rows(int from, int to) {
        if (from < 0 || to < from || to > size) {
            throw new IllegalArgumentException("Cannot take the rows from " + from + " to " + to
                    + ". The bounds must satisfy 0 <= from <= to <= " + size + ".");
        }
        return select(IntStream.range(from, to).toArray());
    }

    public Columns select(int[] rows) {
        return new Columns(
                rows.length, all().stream().map(column -> column.select(rows)).toList());
    }

    /** These rows and then the other's. A column that only one of the two has gets gaps in the other's rows. */
    public Columns followedBy(Columns other) {
        Heap.requireMatrix(
                "The joined table",
                (long) size + other.size,
                Math.max(byName.size(), other.byName.size()),
                "Leave out the columns that are not needed");
        List<Column> joined = new ArrayList<>();
        Map<String, Column> left = new LinkedHashMap<>(other.byName);
        for (Column column : all()) {
            Optional<Column> more = other.standingFor(column.name(), byName.keySet());
            more.ifPresent(found -> left.remove(other.get(column.name()).name()));
            joined.add(column.followedBy(more.orElseGet(() -> other.gaps(column.name()))));
        }
        left.values().forEach(column -> joined.add(gaps(column.name()).followedBy(column)));
        return new Columns(Math.addExact(size, other.size), joined);
    }

    public Column gaps(String name) {
        return new Column(name, Numbers.gaps(size));
    }
}
