package io.credence.generated.wild;

import io.credence.expr.Real;

/** One of the values that the engine samples and the exact answer has in closed form, given the unknowns. */
record Latent(String name, Real coordinate, boolean isWhole, Cdf cdf) {
    /** P(coordinate ≤ cut), given the data and a point. */
    interface Cdf {
        double at(double[] point, double cut);
    }
}
