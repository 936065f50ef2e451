package io.credence.testing;

import io.credence.internal.graph.Binary;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Compares where independent draws fall with the probabilities that they should follow. */
final class Frequencies {
    private static final double FALSE_ALARM_RATE = 1e-6;

    private Frequencies() {}

    /**
     * Tests the share of draws in each cell and below each edge, with the false alarms split among those tests.
     *
     * @param below the probability up to and including each edge, right to within {@code tolerance}
     */
    static Optional<String> fault(double[] draws, double[] edges, double[] below, double tolerance) {
        int[] counts = new int[edges.length + 1];
        for (double draw : draws) {
            int found = Arrays.binarySearch(edges, draw + 0.0);
            counts[found < 0 ? -found - 1 : found]++;
        }
        double limit = Math.log(4 * edges.length / FALSE_ALARM_RATE);
        int running = 0;
        for (int i = 0; i < edges.length; i++) {
            running += counts[i];
            if (surprise(running, draws.length, below[i], tolerance) > limit) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "a share of %.4g are at most %.7g, where %.4g should be.",
                        (double) running / draws.length,
                        edges[i],
                        below[i]));
            }
            if (i > 0 && surprise(counts[i], draws.length, below[i] - below[i - 1], tolerance) > limit) {
                return Optional.of(String.format(
                        Locale.ROOT,
                        "a share of %.4g lie between %.7g and %.7g, where %.4g should.",
                        (double) counts[i] / draws.length,
                        edges[i - 1],
                        edges[i],
                        below[i] - below[i - 1]));
            }
        }
        return Optional.empty();
    }

    /** By Chernoff's bound, a count this far to one side of its expectation has probability below exp(−surprise). */
    private static double surprise(int count, int trials, double probability, double tolerance) {
        double share = (double) count / trials;
        double p = Math.max(probability - tolerance, Math.min(share, probability + tolerance));
        return Binary.WEIGH.at(count, Math.log(share / p))
                + Binary.WEIGH.at(trials - count, Math.log((1 - share) / (1 - p)));
    }
}
