package io.credence.internal.sampler.metropolis;

import io.credence.random.Rng;

/** Suggests where a Metropolis–Hastings chain goes next. Each chain has its own instance. */
@FunctionalInterface
public interface Proposer {
    /** Writes a draw from q(· | from) over all of {@code candidate}. */
    void propose(double[] from, double[] candidate, Rng rng);

    /** log q(from | candidate) − log q(candidate | from), for the latest candidate: 0 if q is symmetric. */
    default double logHastings(double[] from, double[] candidate) {
        return 0;
    }
}
