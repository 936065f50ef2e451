package io.credence.model;

import io.credence.random.Rng;

/** Makes one synthetic data set. It may be called from several threads at once, so it must keep no state. */
@FunctionalInterface
public interface Simulator {
    /** Fills {@code out}, using no randomness but {@code rng}. A NaN in {@code out} marks the run as failed. */
    void simulate(Values values, Rng rng, double[] out);
}
