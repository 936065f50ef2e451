package io.credence.posterior;

import io.credence.internal.numeric.kernel.Normals;
import io.credence.internal.result.posterior.Digits;

/**
 * A number computed from random draws, with its Monte Carlo error.
 *
 * @param value the estimate
 * @param standardError the standard deviation of the estimate over repeated runs; NaN if the draws cannot tell
 */
public record Estimate(double value, double standardError) {
    /** Refuses a negative error. */
    public Estimate {
        if (standardError < 0) {
            throw new IllegalArgumentException("standardError is " + standardError + ", but cannot be negative.");
        }
    }

    /**
     * The probability of an event that occurred in this share of the draws. The error is the binomial one, but never
     * less than that of {@link #ofUnseenEvent}: a share of 0 or 1 does not prove certainty.
     */
    public static Estimate ofEvent(double share, double effectiveDraws) {
        Interval.requireShare("share", share);
        if (!(effectiveDraws > 0)) {
            throw new IllegalArgumentException("effectiveDraws is " + effectiveDraws + ", but must be positive.");
        }
        double unseenBound = -Math.expm1(Math.log(0.025) / effectiveDraws);
        double binomialError = Math.sqrt(share * (1 - share) / effectiveDraws);
        return new Estimate(share, Math.max(binomialError, unseenBound / Normals.quantile(0.975)));
    }

    /**
     * The probability of an event that never occurred: 0, with an error that makes {@code interval(0.95)} end at the
     * exact (Clopper–Pearson) bound, about 3.7 / {@code effectiveDraws}.
     */
    public static Estimate ofUnseenEvent(double effectiveDraws) {
        return ofEvent(0, effectiveDraws);
    }

    /**
     * The range that holds the exact answer with this confidence, such as 0.95, taking the error as normal. It is
     * symmetric, so for a probability it can reach past 0 or 1.
     */
    public Interval interval(double mass) {
        double errors = -Normals.quantile((1 - Interval.requireShare("mass", mass)) / 2);
        double margin = standardError == 0 ? 0 : errors * standardError;
        return new Interval(value - margin, value + margin);
    }

    @Override
    public String toString() {
        return Digits.resolving(value, 10 * standardError) + " ± " + Digits.significant(standardError, 2);
    }
}
