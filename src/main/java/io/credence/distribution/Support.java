package io.credence.distribution;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.CholeskyFactor;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.CorrelationFactor;
import io.credence.internal.graph.constraint.Covariance;
import io.credence.internal.graph.constraint.Increasing;
import io.credence.internal.graph.constraint.Simplex;
import io.credence.internal.language.distribution.Supports;

/** The values that a distribution can take. Bounds are included, and may be infinite or depend on parameters. */
public final class Support {
    static {
        Supports.FACADE.open(Support::new, support -> support.constraint);
    }

    private final Constraint constraint;

    private Support(Constraint constraint) {
        this.constraint = constraint;
    }

    /** Every number. */
    public static Support real() {
        return new Support(Bounds.REAL);
    }

    /** The numbers from 0. */
    public static Support positive() {
        return new Support(Bounds.NON_NEGATIVE);
    }

    /** The numbers above 0, for a density whose formula is undefined at 0. */
    public static Support strictlyPositive() {
        return new Support(Bounds.POSITIVE);
    }

    /** The numbers between two bounds. */
    public static Support interval(Expr lower, Expr upper) {
        return new Support(new Bounds(nodeOf(lower), nodeOf(upper), false, false));
    }

    /** The numbers between two bounds. */
    public static Support interval(double lower, Expr upper) {
        return interval(Functions.real(lower), upper);
    }

    /** The numbers between two bounds. */
    public static Support interval(Expr lower, double upper) {
        return interval(lower, Functions.real(upper));
    }

    /** The numbers between two bounds. */
    public static Support interval(double lower, double upper) {
        return interval(lower, Functions.real(upper));
    }

    /** The whole numbers between two bounds. */
    public static Support integers(Expr lower, Expr upper) {
        return new Support(new Bounds(nodeOf(lower), nodeOf(upper), true, false));
    }

    /** The whole numbers between two bounds. */
    public static Support integers(double lower, Expr upper) {
        return integers(Functions.real(lower), upper);
    }

    /** The whole numbers between two bounds. */
    public static Support integers(Expr lower, double upper) {
        return integers(lower, Functions.real(upper));
    }

    /** The whole numbers between two bounds. */
    public static Support integers(double lower, double upper) {
        return integers(lower, Functions.real(upper));
    }

    /** Vectors of probabilities that sum to 1. */
    public static Support simplex() {
        return new Support(Simplex.SIMPLEX);
    }

    /** Vectors whose elements increase. */
    public static Support ordered() {
        return new Support(new Increasing(Bounds.REAL));
    }

    /** Vectors whose elements increase, and lie between two bounds. */
    public static Support ordered(double lower, double upper) {
        return new Support(
                new Increasing(new Bounds(nodeOf(Functions.real(lower)), nodeOf(Functions.real(upper)), false, false)));
    }

    /** Symmetric positive definite matrices. A density is over the lower triangle. */
    public static Support covariance() {
        return new Support(Covariance.COVARIANCE);
    }

    /** Lower triangular matrices with a positive diagonal. A density is over the lower triangle. */
    public static Support choleskyFactor() {
        return new Support(CholeskyFactor.CHOLESKY_FACTOR);
    }

    /** Cholesky factors of correlation matrices. A density is over the elements below the diagonal. */
    public static Support correlationCholesky() {
        return new Support(CorrelationFactor.CORRELATION_FACTOR);
    }
}
