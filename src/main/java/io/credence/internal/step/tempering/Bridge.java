package io.credence.internal.step.tempering;

import io.credence.random.Rng;

/**
 * A proper prior and a likelihood on an unconstrained real vector. Both logs are −∞ where undefined, never NaN. Each
 * thread has its own instance.
 */
public interface Bridge {
    /** The length of a position. */
    int dimension();

    /** Writes an exact draw from the prior. */
    void drawPrior(double[] position, Rng rng);

    /** The log density of those draws, Jacobians included, up to a constant. */
    double logPrior(double[] position);

    /** The log likelihood, with every constant that the evidence should have. Called only inside the prior. */
    double logLikelihood(double[] position);
}
