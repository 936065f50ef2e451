package io.credence.internal.numeric.kernel;

import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.apache.commons.numbers.gamma.Erf;

/**
 * Log CDFs that have no closed form. Each integrates its density outward from the point, relative to the density
 * there, so a far tail is as accurate as the centre. Negating the point (and the skew) gives the log survival.
 */
public final class TailIntegrals {
    /** An integral stops where the log density has fallen by this much. */
    private static final double DROP = 40;

    private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(32, 0, 1);

    private TailIntegrals() {}

    /** The log CDF of the skew normal with location 0 and scale 1. */
    public static double skewNormalLogCdf(double z, double shape) {
        if (Double.isNaN(z) || !Double.isFinite(shape)) {
            return Double.NaN;
        }
        if (z > 0) {
            double logSurvival = skewNormalLogCdf(-z, -shape);
            if (logSurvival < -1) {
                return Logs.log1mExp(logSurvival);
            }
            // The mass between −z and z is the normal's, whatever the shape.
            return Logs.logAddExp(Math.log(Erf.value(z / Math.sqrt(2))), skewNormalLogCdf(-z, shape));
        }
        double logThin = skewNormalThinTail(-z, Math.abs(shape));
        if (shape >= 0) {
            return logThin;
        }
        double logBoth = Math.log(2) + Normals.logCdf(z); // opposite shapes' densities add up to 2φ
        return Double.isInfinite(logBoth)
                ? logBoth
                : logBoth + Logs.log1mExp(Math.min(logThin - logBoth, -Math.log(2)));
    }

    private static double skewNormalThinTail(double distance, double shape) {
        double scale = Math.hypot(1, shape);
        double w = distance * scale;
        if (Double.isInfinite(w * w)) {
            return Double.NEGATIVE_INFINITY;
        }
        double length = 2 * DROP / (w + Math.sqrt(w * w + 2 * DROP));
        double skew = shape / scale;
        return logIntegral(u -> Math.exp(-u * (w + 0.5 * u)) * Normals.millsRatio(skew * (w + u)), length)
                - 0.5 * w * w
                - Math.log(Math.PI * scale);
    }

    /** The log CDF of the von Mises on [−π, π] with mean 0. */
    public static double vonMisesLogCdf(double x, double concentration) {
        if (Double.isNaN(x) || !(concentration >= 0 && concentration < Double.POSITIVE_INFINITY)) {
            return Double.NaN;
        }
        if (x > 0) {
            return Logs.log1mExp(vonMisesLogCdf(-x, concentration));
        }
        if (x <= -Math.PI) {
            return Double.NEGATIVE_INFINITY;
        }
        double haversine = Math.pow(Math.sin(0.5 * x), 2);
        double end = 2 * Math.asin(Math.sqrt(Math.min(1, haversine + 0.5 * DROP / concentration)));
        double shortest = Math.min(Math.PI + x, DROP / concentration); // for when end + x cancels
        UnivariateFunction ratio = t -> Math.exp(-2 * Math.sin(0.5 * t - x) * Math.sin(0.5 * t) * concentration);
        return logIntegral(ratio, Math.max(end + x, shortest))
                - 2 * haversine * concentration
                - Bessels.logScaledI0(concentration)
                - 2 * Gammas.HALF_LOG_TWO_PI;
    }

    private static double logIntegral(UnivariateFunction f, double length) {
        return Math.log(length) + Math.log(RULE.integrate(u -> f.value(u * length)));
    }
}
