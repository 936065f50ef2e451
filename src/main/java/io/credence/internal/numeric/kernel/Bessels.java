package io.credence.internal.numeric.kernel;

/** The modified Bessel functions I₀ and I₁, in forms that do not overflow. Neither Commons library has them. */
public final class Bessels {
    /** From here the asymptotic series reaches full precision before it diverges. */
    private static final double ASYMPTOTIC = 20;

    private static final double TOLERANCE = 0x1p-54;

    private Bessels() {}

    /** log I₀(x). */
    public static double logI0(double x) {
        double size = Math.abs(x);
        if (size < ASYMPTOTIC) {
            return Logs.log1p(powerSeries(0, size));
        }
        return Double.isInfinite(x) ? size : size + logScaledI0(size);
    }

    /** log I₀(x) − |x|. */
    public static double logScaledI0(double x) {
        double size = Math.abs(x);
        if (size < ASYMPTOTIC) {
            return logI0(size) - size;
        }
        return Logs.log1p(asymptoticSeries(0, size)) - Gammas.HALF_LOG_TWO_PI - 0.5 * Math.log(size);
    }

    /** I₁(x) / I₀(x), the derivative of {@link #logI0}. */
    public static double i1OverI0(double x) {
        double size = Math.abs(x);
        if (size < ASYMPTOTIC) {
            return 0.5 * x * (1 + powerSeries(1, size)) / (1 + powerSeries(0, size));
        }
        return Math.copySign((1 + asymptoticSeries(1, size)) / (1 + asymptoticSeries(0, size)), x);
    }

    /** The derivative of {@link #logScaledI0}, without cancellation when x is huge. */
    public static double scaledSlope(double x) {
        double size = Math.abs(x);
        if (size < ASYMPTOTIC) {
            return i1OverI0(x) - Math.copySign(1, x);
        }
        double rest = asymptoticSeries(0, size);
        return Math.signum(x) * (asymptoticSeries(1, size) - rest) / (1 + rest);
    }

    /** DLMF 10.25.2, without its leading 1. */
    private static double powerSeries(int order, double x) {
        double term = 1;
        double sum = 0;
        for (int k = 1; term > TOLERANCE * sum; k++) {
            term *= 0.25 * x * x / (k * (k + order));
            sum += term;
        }
        return sum;
    }

    /** DLMF 10.40.1, without its leading 1. */
    private static double asymptoticSeries(int order, double x) {
        double term = 1;
        double sum = 0;
        for (int k = 1; Math.abs(term) > TOLERANCE; k++) {
            int odd = 2 * k - 1;
            term *= (odd * odd - 4 * order * order) / (8 * k * x);
            sum += term;
        }
        return sum;
    }
}
