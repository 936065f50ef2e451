package io.credence.internal.numeric.kernel;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal's distribution function and its inverse, accurate in both tails. */
public final class Normals {
    private static final double SQRT_TWO = 1.4142135623730951;
    private static final double SQRT_HALF_PI = 1.2533141373155003;

    private Normals() {}

    /** Φ(x). */
    public static double cdf(double x) {
        return 0.5 * Erfc.value(-x / SQRT_TWO);
    }

    /** log Φ(x), finite long after Φ(x) has underflowed. */
    public static double logCdf(double x) {
        if (x > 0) {
            return Logs.log1p(-cdf(-x));
        }
        return Math.log(0.5 * Erfcx.value(-x / SQRT_TWO)) - 0.5 * x * x;
    }

    /** Mills' ratio Φ(−x) / φ(x). The derivative of {@link #logCdf} at x is 1 / millsRatio(−x). */
    public static double millsRatio(double x) {
        return SQRT_HALF_PI * Erfcx.value(x / SQRT_TWO);
    }

    /** Φ⁻¹(p); infinite at 0 and 1. */
    public static double quantile(double p) {
        return p == 0.5 ? 0 : -SQRT_TWO * InverseErfc.value(2 * p);
    }

    /** Φ⁻¹(exp(logP)), the inverse of {@link #logCdf}, for probabilities too near 0 or 1 for a double. */
    public static double quantileOfLog(double logP) {
        if (logP > -0.5) {
            return -quantile(-Math.expm1(logP));
        }
        if (!(logP < -700) || logP == Double.NEGATIVE_INFINITY) {
            return quantile(Math.exp(logP));
        }
        double x = -SQRT_TWO * Math.sqrt(-logP);
        for (int newtonStep = 0; newtonStep < 4 && x > -1e10; newtonStep++) {
            x -= (logCdf(x) - logP) * millsRatio(-x);
        }
        return x;
    }
}
