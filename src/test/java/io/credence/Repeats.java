package io.credence;

import java.util.function.LongConsumer;

/** Repeats a check that must hold whatever the seed: twice by default, and 20 times under {@code -Pthorough}. */
public final class Repeats {
    private Repeats() {}

    public static void inEverySeed(LongConsumer check) {
        for (long seed = 1; seed <= Integer.getInteger("repeats", 2); seed++) {
            try {
                check.accept(seed);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("With the seed " + seed + ": " + failure, failure);
            }
        }
    }
}
