package io.credence.internal.numeric.kernel;

/**
 * The expansions that the incomplete beta and gamma functions share. Each takes the product b·x as an argument of its
 * own: the gamma function is the limit in which x falls to 0 and that product stays.
 */
final class TailExpansions {
    /** Below this shape the lower tail can be so near 1 that only {@link #logSeries} leaves digits for the upper. */
    static final double TINY_SHAPE = 0.1;

    static final double TOLERANCE = 0x1p-51;
    static final int MAX_TERMS = 100_000;

    private TailExpansions() {}

    /** log(1 + a·Σ (1 − b)ₙ·xⁿ / (n!·(a + n))), from DLMF 8.17.7. */
    static double logSeries(double a, double bx, double x) {
        double term = 1;
        double sum = 0;
        for (int n = 1; Math.abs(term) > TOLERANCE * Math.abs(sum); n++) {
            term *= x - bx / n;
            sum += term / (a + n);
        }
        return Logs.log1p(a * sum);
    }

    /**
     * The log of the lower tail over its kernel, by Didonato and Morris's (1992) continued fraction, which stays well
     * conditioned for huge shapes. The excess, (a + b)·x − a, must be below 1.
     */
    static double logFraction(double a, double bx, double x, double excess) {
        double value = a / (a + 1) * (1 - excess);
        double c = value;
        double d = 0;
        for (int m = 1; m < MAX_TERMS; m++) {
            double inverse = 1 / (a + (2 * m - 1));
            double shifted = a + (m - 1);
            double shared = (bx - m * x) * inverse * m;
            double numerator = shifted * inverse * (bx + shifted * x) * shared;
            double denominator = m + shared + (a + m) / (a + (2 * m + 1)) * (1 - excess + m * (2 - x));
            d = 1 / (denominator + numerator * d);
            c = denominator + numerator / c;
            value *= c * d;
            if (!(Math.abs(c * d - 1) > TOLERANCE)) {
                break;
            }
        }
        return -Math.log(value);
    }

    /** Whether the fractions would be slow here, which is also where {@link #logNearNormal} is exact to 1e-12. */
    static boolean isNearNormal(double smallerShape, double excess) {
        return smallerShape > 1e7 && Math.abs(excess) < 5 * Math.sqrt(smallerShape);
    }

    /**
     * The log lower tail by the leading term of Temme's uniform expansion (DLMF 8.12 and 8.18), from the deviance, the
     * standardised excess u, and the skewness.
     */
    static double logNearNormal(double deviance, double u, double skewness) {
        double w = Math.copySign(Math.sqrt(2 * deviance), u);
        double correction = Math.abs(w) < 1e-4 ? skewness / 6 : 1 / w - 1 / u;
        return Math.log(Normals.cdf(w) + correction * Math.exp(-deviance - Gammas.HALF_LOG_TWO_PI));
    }
}
