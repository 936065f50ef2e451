package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;

/** Arithmetic on the weights of particles. */
public final class Weights {
    private Weights() {}

    public static double[] equal(int count) {
        double[] weights = new double[count];
        Arrays.fill(weights, 1.0 / count);
        return weights;
    }

    /** Scaled to sum to 1. */
    public static double[] normalised(double[] weights) {
        double total = Reductions.sum(weights);
        return Arrays.stream(weights).map(weight -> weight / total).toArray();
    }

    /** Weights that sum to 1, from their logs. */
    public static double[] ofLogs(double[] logs) {
        double largest = Arrays.stream(logs).max().orElse(0);
        return normalised(
                Arrays.stream(logs).map(log -> Math.exp(log - largest)).toArray());
    }

    /** How many equally weighted points would give a mean as well (Kish). */
    public static double effectiveSize(double[] weights) {
        double total = Reductions.sum(weights);
        return total * total / Reductions.dot(weights, weights);
    }

    /** With the largest cut down until they are worth a fifth of their number, so that no few points decide a fit. */
    public static double[] tamed(double[] weights) {
        double[] tamed = weights;
        for (int halvings = 0; halvings < 60 && effectiveSize(tamed) < weights.length / 5.0; halvings++) {
            double cap = Arrays.stream(tamed).max().orElseThrow() / 2;
            tamed = Arrays.stream(tamed).map(weight -> Math.min(weight, cap)).toArray();
        }
        return normalised(tamed);
    }
}
