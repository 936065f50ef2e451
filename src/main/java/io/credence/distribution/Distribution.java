package io.credence.distribution;

import io.credence.expr.Expr;

/**
 * A family of distributions of one number, whose arguments broadcast over vectors and matrices. To add one, implement
 * {@link #support} and whichever formulas you have. They need only be right for valid arguments and inside the support.
 * With constant arguments a distribution is also a calculator.
 */
public interface Distribution extends Family {
    /** The log density or log probability at x, with its normalising constant. */
    default Expr logDensity(Expr x) {
        throw new NotDefinedException(this, "logDensity");
    }

    /** log P(X ≤ x). If this is missing it is derived from {@link #logSurvival(Expr)}. */
    default Expr logCdf(Expr x) {
        throw new NotDefinedException(this, "logCdf");
    }

    /** log P(X &gt; x). If this is missing it is derived from {@link #logCdf(Expr)}. */
    default Expr logSurvival(Expr x) {
        throw new NotDefinedException(this, "logSurvival");
    }

    /** A draw, as a function of fresh noise. */
    default Expr draw(Noise noise) {
        throw new NotDefinedException(this, "draw");
    }

    /** The log density at x; −∞ outside the support. */
    default double logDensity(double x) {
        return Calculator.logDensity(this, x);
    }

    /** n independent draws, the same for the same seed. */
    default double[] sample(int n, long seed) {
        return Calculator.sample(this, n, seed);
    }
}
