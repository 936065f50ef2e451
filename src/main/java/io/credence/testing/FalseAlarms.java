package io.credence.testing;

import io.credence.internal.numeric.kernel.IncompleteBeta;
import io.credence.internal.numeric.kernel.Normals;

/** The chance that a check may fail though nothing is wrong, and the limits that follow from it. */
record FalseAlarms(double rate) {
    /** An error estimated from autocorrelations has about one degree of freedom for this many effective draws. */
    private static final double DRAWS_PER_FREEDOM = 5;

    FalseAlarms {
        if (!(rate > 0 && rate < 0.5)) {
            throw new IllegalArgumentException("The false-alarm rate is " + rate
                    + ", but must be above 0 and below 0.5. For one run in a thousand, write 0.001.");
        }
    }

    /** The rate for each of several comparisons, however they depend on each other. */
    FalseAlarms sharedBy(int comparisons) {
        return new FalseAlarms(rate / comparisons);
    }

    /** Whether an outcome with this probability in its own tail is too far out, on either side. */
    boolean rejects(double tailProbability) {
        return !(tailProbability >= rate / 2);
    }

    /** How many standard errors a right estimate may be off, when the error is itself estimated (Student's t). */
    double errors(double effectiveDraws) {
        double z = exactErrors();
        double excess = (z * z + 1) / (4 * effectiveDraws / DRAWS_PER_FREEDOM);
        return z * (1 + excess + excess * excess);
    }

    /** The number of independent trials that these draws can safely be taken for. */
    double trials(double effectiveDraws) {
        return effectiveDraws * Math.pow(exactErrors() / errors(effectiveDraws), 2);
    }

    private double exactErrors() {
        return -Normals.quantile(rate / 2);
    }

    /** The binomial probability of at least this many successes. Counts need not be whole. */
    static double atLeast(double successes, double trials, double p) {
        if (successes <= 0 || p >= 1) {
            return 1;
        }
        return p <= 0 ? 0 : Math.exp(IncompleteBeta.logLower(successes, trials - successes + 1, p));
    }

    /** The binomial probability of at most this many successes. */
    static double atMost(double successes, double trials, double p) {
        return atLeast(trials - successes, trials, 1 - p);
    }
}
