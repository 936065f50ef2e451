package io.credence.internal.sampler.tempering;

import io.credence.random.Rng;

/**
 * The two ends of tempering, on an unconstrained real vector: a normalised density that can be drawn from, and the one
 * whose integral is wanted. Both logs are −∞ where undefined, never NaN. Each thread has its own instance.
 */
public interface Bridge {
    /** The length of a position. */
    int dimension();

    void drawStart(double[] position, Rng rng);

    /** The log density of those draws. */
    double logStart(double[] position);

    /** The log of prior times likelihood, with every constant. Called only where the start has density. */
    double logEnd(double[] position);
}
