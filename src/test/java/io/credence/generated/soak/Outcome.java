package io.credence.generated.soak;

import java.util.Locale;

/**
 * What came of putting one model to an engine, or to {@code Mode} or {@code loo()}.
 *
 * @param seconds of CPU time, for one run
 */
public record Outcome(long seed, String method, Verdict verdict, double seconds, String message) {
    public enum Verdict {
        RIGHT,
        WRONG,
        /** An exception that the library does not mean to throw. */
        BROKEN,
        REFUSED,
        TOO_SLOW,
        /** The method gave no figure, which it may: {@code loo()} where a row sways the fit, or the quadrature. */
        UNSURE;

        public boolean isFault() {
            return this == WRONG || this == BROKEN;
        }

        public boolean isRefusal() {
            return this == REFUSED || this == TOO_SLOW;
        }
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "Seed %d, %s: %s in %.1f s. %s", seed, method, verdict, seconds, message);
    }
}
