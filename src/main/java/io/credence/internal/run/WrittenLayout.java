package io.credence.internal.run;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The text of a {@link Layout}, parsed: how the release that wrote some bytes laid them out. */
final class WrittenLayout {
    record Field(String type, boolean optional, String name) {}

    private final Map<String, List<Field>> records = new HashMap<>();
    private final Map<String, List<String>> choices = new HashMap<>();

    WrittenLayout(String text, Map<String, String> renamed) {
        String current = Pattern.compile("\\w+")
                .matcher(text)
                .replaceAll(word -> renamed.getOrDefault(word.group(), word.group()));
        for (String line : current.lines().toList()) {
            List<String> words = Arrays.asList(line.split("[^\\w\\[\\]?]+"));
            List<String> parts = words.subList(1, words.size());
            if (line.contains(" = ")) {
                choices.put(words.get(0), parts);
            } else {
                Field[] fields = new Field[parts.size() / 2];
                Arrays.setAll(
                        fields,
                        i -> new Field(
                                parts.get(2 * i).replace("?", ""),
                                parts.get(2 * i).endsWith("?"),
                                parts.get(2 * i + 1)));
                records.put(words.get(0), List.of(fields));
            }
        }
    }

    /** Empty if the type is no record. */
    List<Field> fields(String type) {
        return records.getOrDefault(type, List.of());
    }

    /** Empty if the type is no choice. */
    List<String> alternatives(String type) {
        return choices.getOrDefault(type, List.of());
    }

    /**
     * Whether this has grown from an earlier layout: every record keeps its fields, and every choice its alternatives.
     * A field's record may have become one alternative of a choice.
     */
    boolean hasGrownFrom(WrittenLayout earlier) {
        return earlier.choices.entrySet().stream()
                        .allMatch(choice -> alternatives(choice.getKey()).containsAll(choice.getValue()))
                && earlier.records.entrySet().stream()
                        .allMatch(old -> records.containsKey(old.getKey())
                                && old.getValue().stream().allMatch(field -> keeps(old.getKey(), field)));
    }

    private boolean keeps(String record, Field old) {
        return fields(record).stream()
                .anyMatch(now -> now.name.equals(old.name)
                        && (now.optional || !old.optional)
                        && (now.type.equals(old.type) || alternatives(now.type).contains(old.type)));
    }
}
