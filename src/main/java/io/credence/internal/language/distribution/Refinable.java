package io.credence.internal.language.distribution;

import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A family that stands in for a dearer one. Only a fit can show whether it is close enough. */
public interface Refinable extends VectorDistribution {
    /**
     * What is wrong, as a sentence.
     *
     * @param remedy what its table should have learnt instead, by name; empty if nothing finer can be afforded
     */
    record Coarseness(String fault, Map<String, double[]> remedy) {}

    /** True if a fit will so seldom find fault with it that a pilot run is not worth its cost. */
    boolean isNearlyExact();

    /** What a review needs the draws of, given the parameter. */
    List<Expr> evidence(Vec values);

    /**
     * @param evidence for each of those, the draws of each element
     * @param tolerance the mean squared error that is allowed, as a share of the posterior variance
     */
    Optional<Coarseness> review(List<double[][]> evidence, double tolerance);
}
