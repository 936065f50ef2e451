package io.credence.internal.language.formula;

import java.util.function.Supplier;

/** A position in a formula, which errors point at. */
public record Place(String formula, int index) {
    /** So many characters are shown on either side. */
    private static final int CONTEXT = 60;

    public IllegalArgumentException refusal(String why) {
        int from = Math.max(0, index - CONTEXT);
        int to = Math.min(formula.length(), index + CONTEXT);
        String before = (from > 0 ? "..." : "") + formula.substring(from, index);
        String line = before + formula.substring(index, to) + (to < formula.length() ? "..." : "");
        return new IllegalArgumentException(
                why + "\n    " + line.replaceAll("\\p{Cntrl}", " ") + "\n    " + " ".repeat(before.length()) + "^");
    }

    /** Makes a check, whose refusal will point here. */
    public void blame(Runnable check) {
        blaming(() -> {
            check.run();
            return this;
        });
    }

    /** The result of some work, whose refusal will point here. */
    public <T> T blaming(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            IllegalArgumentException placed = refusal(String.valueOf(e.getMessage()));
            placed.initCause(e);
            throw placed;
        }
    }
}
