package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.language.distribution.Calculator;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Truncated;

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

    /**
     * The quantile in closed form, given the logs of the probabilities below and above it: use the smaller, which has
     * the digits. If this is missing the CDF is searched, which makes draws from a far truncation slower.
     */
    default Expr quantile(Expr logBelow, Expr logAbove) {
        throw new NotDefinedException(this, "quantile");
    }

    /** A draw, as a function of fresh noise. */
    default Expr draw(Noise noise) {
        throw new NotDefinedException(this, "draw");
    }

    /** This distribution given that its value lies between the bounds, which are included and may be infinite. */
    default Distribution truncated(Expr lower, Expr upper) {
        return Truncated.of(Checked.of(this), lower, upper);
    }

    /** This distribution given that its value lies between the bounds, which are included and may be infinite. */
    default Distribution truncated(Expr lower, double upper) {
        return truncated(lower, Functions.real(upper));
    }

    /** This distribution given that its value lies between the bounds, which are included and may be infinite. */
    default Distribution truncated(double lower, Expr upper) {
        return truncated(Functions.real(lower), upper);
    }

    /** This distribution given that its value lies between the bounds, which are included and may be infinite. */
    default Distribution truncated(double lower, double upper) {
        return truncated(Functions.real(lower), Functions.real(upper));
    }

    /** The log density at x; −∞ outside the support. */
    default double logDensity(double x) {
        return new Calculator(this).logDensity(x);
    }

    /** log P(X ≤ x). */
    default double logCdf(double x) {
        return new Calculator(this).logCdf(x);
    }

    /** log P(X &gt; x). */
    default double logSurvival(double x) {
        return new Calculator(this).logSurvival(x);
    }

    /** P(X ≤ x). */
    default double cdf(double x) {
        return Math.exp(logCdf(x));
    }

    /** The least x whose CDF is at least p; at 0 and 1, the ends of the support. */
    default double quantile(double p) {
        return new Calculator(this).quantile(p);
    }

    /** n independent draws, the same for the same seed. */
    default double[] sample(int n, long seed) {
        return new Calculator(this).sample(n, seed);
    }
}
