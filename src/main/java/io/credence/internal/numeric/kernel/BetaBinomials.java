package io.credence.internal.numeric.kernel;

/** The beta-binomial's log CDF, which has no closed form. It takes time in proportion to the masses summed. */
public final class BetaBinomials {
    private static final double RESCALE = 0x1p200;

    private BetaBinomials() {}

    /** log P(X ≤ x) for n trials. The log survival is {@code logCdf(n - floor(x) - 1, n, b, a)}. */
    public static double logCdf(double x, double n, double a, double b) {
        if (Double.isNaN(x) || !(n >= 0 && n < 0x1p53 && a > 0 && b > 0)) {
            return Double.NaN;
        }
        if (x < 0 || x >= n) {
            return x < 0 ? Double.NEGATIVE_INFINITY : 0;
        }
        double logScale = Gammas.logRising(b, n) - Gammas.logRising(a + b, n); // the mass at 0
        double mass = 1;
        double sum = 1;
        for (double k = 1; k <= x; k++) {
            mass *= (n - k + 1) / k * ((a + (k - 1)) / (b + (n - k)));
            sum += mass;
            if (sum > RESCALE) {
                logScale += Math.log(sum);
                mass /= sum;
                sum = 1;
            }
        }
        return Math.min(0, logScale + Math.log(sum));
    }
}
