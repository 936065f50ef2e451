package io.credence.generated.analysis;

import io.credence.posterior.Marginal;
import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** Draws of one number, in the order of their chains, and how many independent ones they are worth. */
record Draws(double[] values, double effective) {
    private static final int BATCHES = 40;

    /** A fit is taken at its word. */
    static Draws of(Marginal marginal) {
        double least = Math.min(marginal.ess(), marginal.essTail());
        double[] values = marginal.draws();
        return least > 0 ? new Draws(values, Math.min(least, values.length)) : ofChain(values);
    }

    /** By the batch means of each tail and of the lower half, whichever is worst. */
    static Draws ofChain(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double effective = values.length;
        int batch = values.length / BATCHES;
        for (double p : Judge.POINTS) {
            double cut = sorted[(int) (p * sorted.length)];
            double[] shares = new double[BATCHES];
            for (int i = 0; i < BATCHES * batch; i++) {
                shares[i / batch] += values[i] <= cut ? 1.0 / batch : 0;
            }
            double share = StatUtils.mean(shares);
            double variance = StatUtils.variance(shares) / BATCHES;
            effective = variance > 1e-12 ? Math.min(effective, share * (1 - share) / variance) : effective;
        }
        return new Draws(values, effective);
    }

    double shareUpTo(double cut) {
        return (double) Arrays.stream(values).filter(value -> value <= cut).count() / values.length;
    }

    double quantile(double p) {
        return StatUtils.percentile(values, 100 * p);
    }

    double mean() {
        return StatUtils.mean(values);
    }

    double sd() {
        return Math.sqrt(StatUtils.variance(values));
    }

    /** The standard error of the sd, as a share of it. */
    double errorOfSd() {
        double mean = mean();
        double sd = sd();
        double kurtosis = Arrays.stream(values)
                .map(value -> Math.pow((value - mean) / sd, 4))
                .average()
                .orElseThrow();
        return Math.sqrt((kurtosis - 1) / (4 * effective));
    }
}
