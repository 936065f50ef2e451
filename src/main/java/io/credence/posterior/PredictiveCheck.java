package io.credence.posterior;

import io.credence.internal.result.posterior.Digits;
import java.util.Arrays;

/**
 * A statistic of the real data beside its values in data that the model makes.
 *
 * @param name the name of the data
 * @param observed the statistic of the real data
 * @param replicated the statistic of each replicate
 */
public record PredictiveCheck(String name, double observed, Marginal replicated) {
    /**
     * The share of replicates whose statistic exceeds the observed one, with ties counting half. Near 0 or 1, the model
     * does not reproduce this feature of the data.
     */
    public double tailProbability() {
        return Arrays.stream(replicated.draws())
                .map(value -> value == observed ? 0.5 : value > observed ? 1 : 0)
                .average()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return name + ": observed "
                + Digits.resolving(observed, replicated.unchecked().sd()) + ", 90% of replicates in "
                + replicated.interval(0.9) + ", tail probability " + Digits.downTo(tailProbability(), -3);
    }
}
