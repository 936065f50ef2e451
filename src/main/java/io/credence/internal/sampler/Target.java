package io.credence.internal.sampler;

/**
 * A log density on an unconstrained real vector, up to a constant: −∞ where undefined, never NaN.
 * Each chain has its own instance, so it need not be thread-safe.
 */
public interface Target {
    /** The length of a position. */
    int dimension();

    /** The log density at a position, which is left unchanged. */
    double logDensity(double[] position);

    /** The log density, with its gradient written over {@code gradient}. Only for differentiable targets. */
    default double logDensity(double[] position, double[] gradient) {
        throw new UnsupportedOperationException("This target has no gradient");
    }
}
