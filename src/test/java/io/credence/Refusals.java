package io.credence;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/** Assertions on bad input. */
public final class Refusals {
    private Refusals() {}

    /** The call must throw an IllegalArgumentException whose message holds each phrase. */
    public static void assertRefused(Runnable call, String... phrases) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContainingAll(phrases);
    }
}
