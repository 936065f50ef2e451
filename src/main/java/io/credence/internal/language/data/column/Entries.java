package io.credence.internal.language.data.column;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct texts in the order in which they come. */
final class Entries {
    private final Map<String, Integer> indices = new HashMap<>();
    private final List<String> texts = new ArrayList<>();

    int indexOf(String text) {
        Integer known = indices.get(text);
        if (known != null) {
            return known;
        }
        indices.put(text, texts.size());
        texts.add(text);
        return texts.size() - 1;
    }

    int size() {
        return texts.size();
    }

    List<String> list() {
        return List.copyOf(texts);
    }
}
