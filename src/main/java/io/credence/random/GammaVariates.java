package io.credence.random;

import io.credence.internal.numeric.kernel.Logs;

/** Gamma variates by Marsaglia and Tsang's (2000) method, and the betas made from them. */
final class GammaVariates {
    private GammaVariates() {}

    static double gamma(Rng rng, double shape) {
        if (shape > 1) {
            return cubedNormal(rng, shape);
        }
        if (shape == 1) {
            return rng.nextExponential();
        }
        return cubedNormal(rng, shape + 1) * Math.exp(-rng.nextExponential() / shape);
    }

    static double logGamma(Rng rng, double shape) {
        if (shape >= 1) {
            return Math.log(gamma(rng, shape));
        }
        return Math.log(cubedNormal(rng, shape + 1)) - rng.nextExponential() / shape;
    }

    static double beta(Rng rng, double a, double b) {
        if (Math.min(a, b) >= 0.1) {
            double x = gamma(rng, a);
            return x / (x + gamma(rng, b));
        }
        // Both gammas may underflow, and for the tiniest shapes both of their logarithms too.
        double logOdds = logGamma(rng, a) - logGamma(rng, b);
        if (Double.isNaN(logOdds)) {
            return rng.nextDouble() < a / (a + b) ? 1 : 0;
        }
        return Logs.invLogit(logOdds);
    }

    static void fill(Rng rng, double[] out, double shape) {
        if (shape <= 1 || shape == Double.POSITIVE_INFINITY) {
            for (int i = 0; i < out.length; i++) {
                out[i] = gamma(rng, shape);
            }
            return;
        }
        double d = shape - 1.0 / 3;
        double sd = (1.0 / 3) / Math.sqrt(d);
        rng.fillGaussian(out);
        for (int i = 0; i < out.length; i++) {
            double t = sd * out[i];
            out[i] = accepts(rng, d, t) ? d * cube(1 + t) : cubedNormal(rng, shape);
        }
    }

    /** Proposes d·(1 + t)³ for a normal t. */
    private static double cubedNormal(Rng rng, double shape) {
        if (shape == Double.POSITIVE_INFINITY) {
            return shape;
        }
        double d = shape - 1.0 / 3;
        double sd = (1.0 / 3) / Math.sqrt(d);
        while (true) {
            double t = sd * rng.nextGaussian();
            if (accepts(rng, d, t)) {
                return d * cube(1 + t);
            }
        }
    }

    /**
     * The log acceptance probability, 3d·(log(1 + t) − t + t²/2 − t³/3), is written so that huge shapes do not cancel,
     * and its Taylor remainder gives a squeeze that tightens as the shape grows.
     */
    private static boolean accepts(Rng rng, double d, double t) {
        if (t <= -1) {
            return false;
        }
        double square = t * t;
        double u = rng.nextOpenDouble();
        return u * Math.min(1, 1 + t) > 0.75 * d * square * square
                || Math.log(1 - u) < 3 * d * (Logs.log1pMinusX(t) + square * (0.5 - t / 3));
    }

    private static double cube(double x) {
        return x * x * x;
    }
}
