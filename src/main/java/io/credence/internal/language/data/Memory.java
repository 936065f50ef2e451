package io.credence.internal.language.data;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a table remembers while a recipe runs on it: it is learning, or recalls what another table taught. */
public final class Memory {
    /** That of a table outside any recipe, which works everything out anew. */
    static final Memory NONE = new Memory(null, null, Map.of());

    private record Learnt(Object source, Lesson lesson) {}

    private final @Nullable Lessons recalled;
    private final @Nullable Columns taught;
    private final Map<String, double[]> dictated;
    private final Map<Topic.Key, Learnt> learnt = new LinkedHashMap<>();
    private final Map<Topic, Set<String>> read =
            Map.of(Topic.PREDICTORS, new LinkedHashSet<>(), Topic.OUTCOMES, new LinkedHashSet<>());
    private final ArrayNames names = new ArrayNames();

    private Memory(@Nullable Lessons recalled, @Nullable Columns taught, Map<String, double[]> dictated) {
        this.dictated = dictated;
        this.recalled = recalled;
        this.taught = taught;
    }

    /** @param dictated numbers that take the place of those that would be learnt under their names */
    public static Memory learningFrom(Columns table, Map<String, double[]> dictated) {
        return new Memory(null, table, Map.copyOf(dictated));
    }

    public static Memory recalling(Lessons lessons) {
        return new Memory(lessons, null, Map.of());
    }

    Optional<Lessons> recalled() {
        return Optional.ofNullable(recalled);
    }

    /**
     * The lesson under this key, which is learnt from the source the first time.
     *
     * @param source where it is another than before, as after {@code with} or {@code rows}, the lesson must be the same
     */
    Lesson lesson(Topic.Key key, Object source, Supplier<Lesson> learn) {
        if (taught == null) {
            return recalled == null ? learn.get() : recalled.get(key);
        }
        synchronized (this) {
            double[] given = key.topic() == Topic.NUMBERS ? dictated.get(key.name()) : null;
            Learnt known = learnt.get(key);
            if (known == null) {
                known = new Learnt(source, given == null ? learn.get() : Lesson.of(given));
                learnt.put(key, known);
            } else if (given == null && !known.source.equals(source) && !known.lesson.agreesWith(learn.get())) {
                throw new IllegalArgumentException("The recipe asks for " + key + " of two different columns or sets"
                        + " of rows, but a fit remembers one answer. Give the changed column a name of its own.");
            }
            return known.lesson;
        }
    }

    /** Notes that a column's cells were read, as one of the {@link Topic#PREDICTORS} or {@link Topic#OUTCOMES}. */
    void noteRead(Topic role, Column column) {
        if (taught != null && taught.names().contains(column.name())) {
            synchronized (this) {
                Objects.requireNonNull(read.get(role)).add(column.name());
            }
        }
    }

    /** Has a printed model call these values by this name. */
    public double[] named(String name, double[] values) {
        if (this != NONE) {
            names.add(name, values.length, i -> values[i]);
        }
        return values;
    }

    int[] named(String name, int[] codes) {
        if (this != NONE) {
            names.add(name, codes.length, i -> codes[i]);
        }
        return codes;
    }

    public ArrayNames names() {
        return names;
    }

    /** All that has been learnt or recalled. */
    public synchronized Lessons lessons() {
        if (recalled != null) {
            return recalled;
        }
        Map<Topic.Key, Lesson> all = new LinkedHashMap<>();
        all.put(Topic.NAMES.of(""), Lesson.of(Objects.requireNonNull(taught).names()));
        for (Topic role : List.of(Topic.PREDICTORS, Topic.OUTCOMES)) {
            all.put(role.of(""), Lesson.of(List.copyOf(Objects.requireNonNull(read.get(role)))));
        }
        learnt.forEach((key, one) -> all.put(key, one.lesson));
        return new Lessons(all);
    }
}
