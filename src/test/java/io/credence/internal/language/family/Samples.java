package io.credence.internal.language.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;

/** Assertions on independent draws. */
public final class Samples {
    private Samples() {}

    /** To 4.5 standard errors: a false alarm once in 150,000. */
    public static void assertMean(double[] draws, double expected) {
        double bias = Arrays.stream(draws).map(x -> x - expected).average().orElseThrow();
        double variance = Arrays.stream(draws)
                .map(x -> Math.pow(x - expected - bias, 2))
                .average()
                .orElseThrow();
        assertThat(bias).isCloseTo(0, within(4.5 * Math.sqrt(variance / draws.length)));
    }
}
