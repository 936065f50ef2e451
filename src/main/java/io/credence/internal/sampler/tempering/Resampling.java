package io.credence.internal.sampler.tempering;

import io.credence.random.Rng;

/** Turns weighted particles into equally weighted ones. */
public final class Resampling {
    private Resampling() {}

    /** Indices in rising order, each as often as its weight's share of the count, rounded at random. */
    public static int[] systematic(double[] weights, int count, Rng rng) {
        double[] cumulative = weights.clone();
        for (int i = 1; i < cumulative.length; i++) {
            cumulative[i] += cumulative[i - 1];
        }
        double total = cumulative[cumulative.length - 1];
        double offset = rng.nextOpenDouble();
        int[] chosen = new int[count];
        int index = 0;
        for (int k = 0; k < count; k++) {
            while (cumulative[index] < (k + offset) / count * total) {
                index++;
            }
            chosen[k] = index;
        }
        return chosen;
    }
}
