package io.credence.internal.language.data.column;

import java.util.List;
import java.util.Locale;

/** The usual words for yes and no. */
public final class YesNo {
    /** Each has its no first. */
    private static final List<List<String>> PAIRS = List.of(
            List.of("no", "yes"),
            List.of("n", "y"),
            List.of("false", "true"),
            List.of("f", "t"),
            List.of("nein", "ja"),
            List.of("falsch", "wahr"),
            List.of("non", "oui"),
            List.of("faux", "vrai"));

    private YesNo() {}

    /** 1 for a yes, 0 for a no, and −1 for anything else. */
    public static int valueOf(String label) {
        String word = label.toLowerCase(Locale.ROOT);
        return PAIRS.stream()
                .mapToInt(pair -> pair.indexOf(word))
                .reduce(List.of("0", "1").indexOf(word), Math::max);
    }

    /** Whether all are words of one pair. F beside N is rather two categories. */
    public static boolean areAll(List<String> labels) {
        return !labels.isEmpty()
                && PAIRS.stream()
                        .anyMatch(pair -> labels.stream().allMatch(one -> pair.contains(one.toLowerCase(Locale.ROOT))));
    }
}
