package io.credence.internal.run;

/** Checks the counts that users set. */
public final class Counts {
    private Counts() {}

    public static <N extends Number> N atLeast(int least, String name, N value) {
        if (value.longValue() < least) {
            throw new IllegalArgumentException(name + " is " + value + ", but must be at least " + least + ".");
        }
        return value;
    }
}
