package io.credence.internal.language.data.column;

import java.util.List;
import java.util.stream.Collectors;

/** Names, labels and cells as messages show them: on one line, and cut short. */
public final class Quotes {
    private static final int LONGEST_QUOTE = 60;
    private static final int MOST_LISTED = 20;

    private Quotes() {}

    public static String quoted(String text) {
        String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return '"' + shown.replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    public static String listed(List<String> texts) {
        return texts.stream().limit(MOST_LISTED).map(Quotes::quoted).collect(Collectors.joining(", ", "[", ""))
                + (texts.size() > MOST_LISTED ? ", and " + (texts.size() - MOST_LISTED) + " more]" : "]");
    }
}
