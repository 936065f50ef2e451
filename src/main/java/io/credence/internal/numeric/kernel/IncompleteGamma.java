package io.credence.internal.numeric.kernel;

/**
 * The regularised incomplete gamma functions on the log scale, for a shape a &gt; 0 and x ≥ 0; NaN otherwise. Commons
 * Numbers has them on the probability scale alone, where far tails underflow.
 */
public final class IncompleteGamma {
    private IncompleteGamma() {}

    /** log P(a, x): the log CDF of a gamma with rate 1. */
    public static double logLower(double a, double x) {
        double near = logNearTail(a, x);
        return isLowerNear(a, x) ? near : Logs.log1mExp(near);
    }

    /** log Q(a, x) = log(1 − P(a, x)). */
    public static double logUpper(double a, double x) {
        double near = logNearTail(a, x);
        return isLowerNear(a, x) ? Logs.log1mExp(near) : near;
    }

    private static boolean isLowerNear(double a, double x) {
        return x - a < 1;
    }

    /** The tail on x's side of the bulk, whose expansion converges. */
    private static double logNearTail(double a, double x) {
        if (!(a > 0 && x >= 0) || Double.isNaN(x - a)) {
            return Double.NaN;
        }
        double excess = x - a;
        if (x == 0 || Double.isInfinite(excess)) {
            return Double.NEGATIVE_INFINITY;
        }
        boolean lower = isLowerNear(a, x);
        if (TailExpansions.isNearNormal(a, excess)) {
            double sd = lower ? Math.sqrt(a) : -Math.sqrt(a);
            return TailExpansions.logNearNormal(SaddlePoint.deviance(a, x, excess), excess / sd, 2 / sd);
        }
        if (lower && a < TailExpansions.TINY_SHAPE) {
            return a * Math.log(x) - Gammas.logRising(1, a) + TailExpansions.logSeries(a, x, 0);
        }
        double logKernel = Math.log(a) + SaddlePoint.logPoisson(a, x);
        return logKernel + (lower ? TailExpansions.logFraction(a, x, 0, excess) : logUpperFraction(a, excess));
    }

    /** Legendre's continued fraction, by Lentz's method. */
    private static double logUpperFraction(double a, double excess) {
        double value = excess + 1;
        double c = value;
        double d = 0;
        for (int m = 1; m < TailExpansions.MAX_TERMS; m++) {
            double denominator = excess + (2 * m + 1);
            d = 1 / (denominator + m * ((a - m) * d));
            c = denominator + m * ((a - m) / c);
            value *= c * d;
            if (!(Math.abs(c * d - 1) > TailExpansions.TOLERANCE)) {
                break;
            }
        }
        return -Math.log(value);
    }
}
