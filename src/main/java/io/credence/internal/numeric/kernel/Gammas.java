package io.credence.internal.numeric.kernel;

/**
 * The gamma function's logarithm and its relatives, for arguments from 0; NaN below. Each shifts its argument up to
 * where Stirling's series holds, which is faster than Commons Numbers and, for the derivatives, more accurate.
 */
public final class Gammas {
    static final double HALF_LOG_TWO_PI = 0.9189385332046728;
    static final double ASYMPTOTIC = 10;

    private Gammas() {}

    /** log Γ(x). Near its zeros at 1 and 2 the error is absolute, a few times 1e-15. */
    public static double logGamma(double x) {
        if (x >= ASYMPTOTIC) {
            return x == Double.POSITIVE_INFINITY ? x : stirling(x) + stirlingSeries(x);
        }
        if (!(x >= 0)) {
            return Double.NaN;
        }
        if (x == 1 || x == 2) {
            return 0;
        }
        double product = 1;
        double z = x;
        for (; z < ASYMPTOTIC; z++) {
            product *= z;
        }
        return stirling(z) + stirlingSeries(z) - Math.log(product);
    }

    /** What Stirling's formula misses: log Γ(x) − ((x − ½)·log x − x + ½·log 2π). */
    static double stirlingError(double x) {
        return x >= ASYMPTOTIC ? stirlingSeries(x) : logGamma(x) - stirling(x);
    }

    private static double stirling(double x) {
        return stirling(x, Math.log(x));
    }

    static double stirling(double x, double logX) {
        return (x - 0.5) * (logX - 1) + (HALF_LOG_TWO_PI - 0.5);
    }

    static double stirlingSeries(double x) {
        double r = 1 / x;
        double s = r * r;
        double rest = 1.0 / 1680 - s * (1.0 / 1188 - s * (691.0 / 360360 - s * (1.0 / 156)));
        return r * (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * rest)));
    }

    /** ψ(x), the derivative of log Γ. */
    public static double digamma(double x) {
        if (!(x > 0)) {
            return x == 0 ? Double.NEGATIVE_INFINITY : Double.NaN;
        }
        // Σ 1/z is the product's derivative over the product: one division in place of ten.
        double product = 1;
        double derivative = 0;
        double z = x;
        for (; z < ASYMPTOTIC; z++) {
            derivative = derivative * z + product;
            product *= z;
        }
        return Math.log(z) - digammaSeries(z) - derivative / product;
    }

    /** ψ(x + k) − ψ(x) for x &gt; 0 and k ≥ 0, without cancellation when x is huge. */
    public static double digammaRise(double x, double k) {
        if (x < ASYMPTOTIC) {
            return digamma(x + k) - digamma(x);
        }
        return Logs.log1p(k / x) + (digammaSeries(x) - digammaSeries(x + k));
    }

    /** log z − ψ(z). */
    static double digammaSeries(double z) {
        double r = 1 / z;
        double s = r * r;
        double rest = 1.0 / 240 - s * (1.0 / 132 - s * (691.0 / 32760 - s * (1.0 / 12)));
        return 0.5 * r + s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * rest)));
    }

    /** log Γ(x + k) − log Γ(x) for x &gt; 0 and real k ≥ 0, without cancellation when x is huge or k tiny. */
    public static double logRising(double x, double k) {
        if (!(x > 0 && k >= 0)) {
            return Double.NaN;
        }
        if (k <= 1e-7 * x) {
            return k == 0 ? 0 : k * digamma(x + 0.5 * k);
        }
        if (x < ASYMPTOTIC && k >= 1) {
            return logGamma(x + k) - logGamma(x);
        }
        double shift = 0;
        double z = x;
        for (; z < ASYMPTOTIC; z++) {
            shift += Logs.log1p(k / z);
        }
        double errors = stirlingSeries(z + k) - stirlingSeries(z);
        return (z - 0.5) * Logs.log1p(k / z) + k * (Math.log(z + k) - 1) + errors - shift;
    }

    /** log B(a, b), without the cancellation of three log gammas when an argument is huge. */
    public static double logBeta(double a, double b) {
        double small = Math.min(a, b);
        double large = Math.max(a, b);
        if (!(small > 0)) {
            return small == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        }
        if (large == Double.POSITIVE_INFINITY) {
            return Double.NEGATIVE_INFINITY;
        }
        if (small < ASYMPTOTIC) {
            return logGamma(small) - logRising(large, small);
        }
        double sum = a + b;
        double errors = stirlingSeries(a) + stirlingSeries(b) - stirlingSeries(sum);
        double powers = small * Math.log(small / sum) - (large - 0.5) * Logs.log1p(small / large);
        return powers + errors + HALF_LOG_TWO_PI - 0.5 * Math.log(small);
    }

    /** The log of the binomial coefficient, for real n ≥ 0; −∞ where k is below 0 or above n. */
    public static double logChoose(double n, double k) {
        if (!(n >= 0)) {
            return Double.NaN;
        }
        if (k < 0 || k > n) {
            return Double.NEGATIVE_INFINITY;
        }
        return k == 0 || k == n ? 0 : -Logs.log1p(n) - logBeta(k + 1, n - k + 1);
    }
}
