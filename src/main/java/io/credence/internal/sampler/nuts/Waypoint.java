package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.sampler.Target;

/** A position with its log density and gradient. Mutable, so that sampling allocates nothing. */
final class Waypoint {
    final double[] position;
    final double[] gradient;
    double logDensity;

    Waypoint(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
    }

    void copy(Waypoint other) {
        System.arraycopy(other.position, 0, position, 0, position.length);
        System.arraycopy(other.gradient, 0, gradient, 0, gradient.length);
        logDensity = other.logDensity;
    }

    /**
     * Takes the density here. Any slope that depends on the position alone keeps NUTS exact, so an undefined one counts
     * as 0.
     */
    void evaluate(Target target) {
        logDensity = target.logDensity(position, gradient);
        if (!Double.isFinite(Reductions.sum(gradient))) {
            for (int i = 0; i < gradient.length; i++) {
                gradient[i] = Double.isFinite(gradient[i]) ? gradient[i] : 0;
            }
        }
    }
}
