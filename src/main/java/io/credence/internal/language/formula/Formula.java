package io.credence.internal.language.formula;

import org.jspecify.annotations.Nullable;

/** The two sides of a {@code ~}. */
public record Formula(@Nullable Syntax left, Syntax right) {
    /** Reads {@code y ~ x}, {@code ~ x} or {@code x}. */
    public static Formula parse(String text) {
        return new Parser(text).formula();
    }

    /** Reads a formula that must have no left side. */
    public static Syntax rightSide(String text) {
        Formula formula = parse(text);
        if (formula.left != null) {
            throw formula.left.refusal("This formula takes no left side. Start it with the ~.");
        }
        return formula.right;
    }
}
