package io.credence.internal.numeric.kernel;

/**
 * Poisson and binomial log masses in Loader's (2000) saddle-point form. The textbook formulas subtract terms of size
 * k·log k and keep three digits at k = 1e12; these keep them all. Counts may be any real number.
 */
public final class SaddlePoint {
    private SaddlePoint() {}

    /** log(rateᵏ·e^(−rate) / Γ(k + 1)); −∞ for k below 0. */
    public static double logPoisson(double k, double rate) {
        if (!(rate >= 0) || Double.isNaN(k)) {
            return Double.NaN;
        }
        if (k < 0 || k == Double.POSITIVE_INFINITY || rate == Double.POSITIVE_INFINITY) {
            return Double.NEGATIVE_INFINITY;
        }
        if (k < Gammas.ASYMPTOTIC) {
            return k == 0 ? -rate : k * Math.log(rate) - rate - Gammas.logGamma(k + 1);
        }
        return -deviance(k, rate, rate - k) - Gammas.stirlingError(k) - Gammas.HALF_LOG_TWO_PI - 0.5 * Math.log(k);
    }

    /** {@link #logPoisson} where the rate is k. */
    public static double logPoissonPeak(double k) {
        return logPoisson(k, k);
    }

    /** The derivative of {@link #logPoissonPeak}: log k − ψ(k + 1). */
    public static double peakSlope(double k) {
        return k < Gammas.ASYMPTOTIC ? Math.log(k) - Gammas.digamma(k + 1) : Gammas.digammaSeries(k) - 1 / k;
    }

    /** log(C(n, k)·pᵏ·(1 − p)ⁿ⁻ᵏ); −∞ for k below 0 or above n. */
    public static double logBinomial(double k, double n, double p) {
        if (!(n >= 0 && p >= 0 && p <= 1)) {
            return Double.NaN;
        }
        if (k < 0 || k > n) {
            return Double.NEGATIVE_INFINITY;
        }
        if (k == 0) {
            return n == 0 ? 0 : n * Logs.log1p(-p);
        }
        double failures = n - k;
        return failures == 0 ? n * Math.log(p) : logBetaKernel(k, failures, p, 1 - p) + Math.log(n / k / failures);
    }

    /** log(xᵃ·yᵇ / B(a, b)), where y = 1 − x and the smaller of the two is the one known exactly. */
    static double logBetaKernel(double a, double b, double x, double y) {
        if (Math.min(a, b) < Gammas.ASYMPTOTIC) {
            double logPowers = x < y ? a * Math.log(x) + b * Logs.log1p(-x) : a * Logs.log1p(-y) + b * Math.log(y);
            return logPowers - Gammas.logBeta(a, b);
        }
        double n = a + b;
        double excess = excess(a, b, x, y);
        double stirlingErrors = Gammas.stirlingError(n) - Gammas.stirlingError(a) - Gammas.stirlingError(b);
        return stirlingErrors
                - deviance(a, n * x, excess)
                - deviance(b, n * y, -excess)
                + 0.5 * Math.log(a / n * b)
                - Gammas.HALF_LOG_TWO_PI;
    }

    /** (a + b)·x − a, from the smaller of x and y = 1 − x. */
    static double excess(double a, double b, double x, double y) {
        return x < y ? (a + b) * x - a : b - (a + b) * y;
    }

    /** log(k / mean), to full precision where they are close. */
    public static double logRatio(double k, double mean) {
        return Math.abs(mean - k) < 0.5 * k ? Logs.log1p((k - mean) / mean) : Math.log(k) - Math.log(mean);
    }

    /** k·log(k / mean) + mean − k. */
    public static double deviance(double k, double mean) {
        if (!(k >= 0 && mean >= 0)) {
            return Double.NaN;
        }
        return k == 0 || mean == Double.POSITIVE_INFINITY ? mean : deviance(k, mean, mean - k);
    }

    /** k·log(k / mean) + mean − k, for positive k, given excess = mean − k. */
    static double deviance(double k, double mean, double excess) {
        if (Math.abs(excess) < 0.5 * k) {
            return -k * Logs.log1pMinusX(excess / k);
        }
        double ratio = k / mean;
        return k * (ratio > 0 && ratio < Double.POSITIVE_INFINITY ? Math.log(ratio) : Math.log(k) - Math.log(mean))
                + excess;
    }
}
