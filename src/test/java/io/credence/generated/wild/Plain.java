package io.credence.generated.wild;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** Log densities and CDFs that owe nothing to the library, and that hold for arguments far out on the log scale. */
final class Plain {
    private static final double LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

    /** Below this, a tail is its leading terms. */
    private static final double FAR = -30;

    private Plain() {}

    static double softplus(double x) {
        double small = Math.exp(-Math.abs(x));
        return Math.max(x, 0) + (small < 1e-8 ? small : Math.log(1 + small));
    }

    static double logAdd(double a, double b) {
        return Math.min(a, b) == Double.NEGATIVE_INFINITY ? Math.max(a, b) : a + softplus(b - a);
    }

    static double normal(double z) {
        return -0.5 * z * z - LOG_ROOT_TWO_PI;
    }

    static double normal(double x, double mean, double sd) {
        return normal((x - mean) / sd) - Math.log(sd);
    }

    static double normalCdf(double z) {
        return 0.5 * Erfc.value(-z / Math.sqrt(2));
    }

    static double logNormalCdf(double z) {
        return z > FAR ? Math.log(normalCdf(z)) : normal(z) - Math.log(-z - 1 / (z + 2 / z));
    }

    /** Of the log of a gamma. */
    static double logOfGamma(double u, double shape, double logRate) {
        return shape * (u + logRate) - Math.exp(u + logRate) - LogGamma.value(shape);
    }

    static double logOfGammaCdf(double u, double shape, double logRate) {
        return u + logRate < FAR
                ? Math.exp(shape * (u + logRate) - LogGamma.value(shape + 1))
                : RegularizedGamma.P.value(shape, Math.exp(u + logRate));
    }

    /** Of the logit of a beta. */
    static double logitOfBeta(double u, double a, double b) {
        return -a * softplus(-u) - b * softplus(u) - LogBeta.value(a, b);
    }

    static double logitOfBetaCdf(double u, double a, double b) {
        if (u > 0) {
            return 1 - logitOfBetaCdf(-u, b, a);
        }
        return u + Math.log1p(b) < FAR
                ? Math.exp(a * u - Math.log(a) - LogBeta.value(a, b))
                : RegularizedBeta.value(1 / (1 + Math.exp(-u)), a, b);
    }

    static double poisson(double k, double logRate) {
        return k * logRate - Math.exp(logRate) - LogGamma.value(k + 1);
    }

    static double binomial(double k, double n, double logit) {
        return logWays(n - k + 1, k) - k * softplus(-logit) - (n - k) * softplus(logit);
    }

    /** A Poisson count whose rate is gamma. */
    static double negativeBinomial(double k, double shape, double logRate) {
        return logWays(shape, k) - shape * softplus(-logRate) - k * softplus(logRate);
    }

    static double betaBinomial(double k, double n, double a, double b) {
        return logWays(a, k) + logWays(b, n - k) - logWays(a + b, n);
    }

    /** log(Γ(a + k) / (Γ(a)·k!)). */
    private static double logWays(double a, double k) {
        return k == 0 ? 0 : -Math.log(k) - LogBeta.value(a, k);
    }
}
