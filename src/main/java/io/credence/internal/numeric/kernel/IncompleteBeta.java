package io.credence.internal.numeric.kernel;

/**
 * The regularised incomplete beta function on the log scale, for finite a, b &gt; 0 and x in [0, 1]; NaN otherwise.
 * Commons Numbers has it on the probability scale alone, where far tails underflow.
 */
public final class IncompleteBeta {
    /** Beyond this log odds the smaller of x and 1 − x is about to underflow. */
    private static final double EXTREME_LOGIT = 700;

    private IncompleteBeta() {}

    /** log Iₓ(a, b): the log CDF of a beta. */
    public static double logLower(double a, double b, double x) {
        return logTail(a, b, x, 1 - x);
    }

    /**
     * log Iₓ(a, b) at x = invLogit(logit), which keeps the digits of both x and 1 − x, as Student's t and the negative
     * binomial need. The upper tail is {@code logLowerOfLogit(b, a, -logit)}.
     */
    public static double logLowerOfLogit(double a, double b, double logit) {
        if (logit > EXTREME_LOGIT) {
            return Logs.log1mExp(logLowerOfLogit(b, a, -logit));
        }
        if (logit < -EXTREME_LOGIT) {
            return logLowerOfLogit(a, b, -EXTREME_LOGIT) + a * (logit + EXTREME_LOGIT); // the tail is ∝ xᵃ
        }
        return logTail(a, b, Logs.invLogit(logit), Logs.invLogit(-logit));
    }

    /** log Iₓ(a, b), where y = 1 − x and the smaller of the two is the one known exactly. */
    private static double logTail(double a, double b, double x, double y) {
        if (!(a > 0 && b > 0 && a + b < Double.POSITIVE_INFINITY && x >= 0 && y >= 0)) {
            return Double.NaN;
        }
        double excess = SaddlePoint.excess(a, b, x, y);
        return excess < y - x ? logNearTail(a, b, x, y, excess) : Logs.log1mExp(logNearTail(b, a, y, x, -excess));
    }

    private static double logNearTail(double a, double b, double x, double y, double excess) {
        if (x == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (TailExpansions.isNearNormal(Math.min(a, b), excess)) {
            double n = a + b;
            double sd = Math.sqrt(a / n * b);
            double deviance = SaddlePoint.deviance(a, n * x, excess) + SaddlePoint.deviance(b, n * y, -excess);
            return TailExpansions.logNearNormal(deviance, excess / sd, 2 * ((b - a) / n) / sd);
        }
        if (a < TailExpansions.TINY_SHAPE) {
            double logConstant = Gammas.logRising(b, a) - Gammas.logRising(1, a);
            return Math.min(0, a * Math.log(x) + logConstant + TailExpansions.logSeries(a, b * x, x));
        }
        return SaddlePoint.logBetaKernel(a, b, x, y) + TailExpansions.logFraction(a, b * x, x, excess);
    }
}
