package io.credence.internal.run;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The seeds of runs that were given none. */
public final class Seeds {
    private Seeds() {}

    public static long orFresh(@Nullable Long seed) {
        return seed != null ? seed : ThreadLocalRandom.current().nextLong() >>> 1;
    }
}
