package io.credence.internal.language.data;

import io.credence.internal.language.data.column.Digests;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;

/** The names of the arrays that a table handed out. A model copies them, so they are known again by their contents. */
public final class ArrayNames {
    private final Map<Long, String> byDigest = new ConcurrentHashMap<>();

    void add(String name, int length, IntToDoubleFunction element) {
        byDigest.putIfAbsent(digest(length, element), name);
    }

    public Optional<String> find(int length, IntToDoubleFunction element) {
        return Optional.ofNullable(byDigest.get(digest(length, element)));
    }

    private static long digest(int length, IntToDoubleFunction element) {
        long digest = length;
        for (int i = 0; i < length; i++) {
            digest = Digests.add(digest, element.applyAsDouble(i));
        }
        return digest;
    }
}
