package io.credence.internal.language.data;

import io.credence.internal.language.data.column.Columns;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that a recipe learnt from its fitted table. Immutable.
 *
 * @param closed for each grouping that can take no new label, why not
 * @param madeUp whether the rows to come are made up, so that a label that is not known may stand for any that is
 */
public record Lessons(Map<Topic.Key, Lesson> byKey, Map<String, String> closed, boolean madeUp) {
    public Lessons(Map<Topic.Key, Lesson> byKey) {
        this(Collections.unmodifiableMap(new LinkedHashMap<>(byKey)), Map.of(), false);
    }

    Lesson get(Topic.Key key) {
        Lesson lesson = byKey.get(key);
        if (lesson == null) {
            throw new IllegalArgumentException("The recipe asks for " + key + ", which it did not learn from the fitted"
                    + " table. Use the recipe that was fitted, and let it ask the same of every table.");
        }
        return lesson;
    }

    public List<String> columns(Topic topic) {
        return get(topic.of("")).texts();
    }

    /** The columns whose cells the recipe read. */
    public List<String> read() {
        return Stream.concat(columns(Topic.PREDICTORS).stream(), columns(Topic.OUTCOMES).stream())
                .distinct()
                .toList();
    }

    /** The labels of each column, or of several joined, that the recipe read as labels. */
    public Map<String, List<String>> groupings() {
        Map<String, List<String>> groupings = new LinkedHashMap<>();
        byKey.forEach((key, lesson) -> {
            if (key.topic() == Topic.LABELS) {
                groupings.put(key.name(), lesson.texts());
            }
        });
        return groupings;
    }

    /** As if a grouping had had these labels. */
    public Lessons withLabels(String grouping, List<String> labels) {
        Map<Topic.Key, Lesson> changed = new LinkedHashMap<>(byKey);
        changed.put(Topic.LABELS.of(grouping), Lesson.of(labels));
        return new Lessons(changed);
    }

    public Lessons closing(Map<String, String> groupings) {
        return new Lessons(byKey, groupings, madeUp);
    }

    public Lessons forMadeUpRows() {
        return new Lessons(byKey, closed, true);
    }

    /** The first thing that both learnt, and learnt differently. Columns that were not read may differ. */
    public Optional<Topic.Key> differenceFrom(Lessons other) {
        return byKey.keySet().stream()
                .filter(key -> !key.name().isEmpty() && other.byKey.containsKey(key))
                .filter(key -> !get(key).agreesWith(other.get(key)))
                .findFirst();
    }

    /** The columns of another table that stand for fitted ones, under the fitted names. */
    public Columns conform(Columns table) {
        List<String> fitted = columns(Topic.NAMES);
        Set<String> taken = Set.copyOf(fitted);
        return new Columns(
                table.size(),
                fitted.stream()
                        .flatMap(name -> table.standingFor(name, taken).stream())
                        .toList());
    }
}
