package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.Logarithms;

/** A generalised Pareto distribution fitted to excesses over a cutoff. */
record ParetoTail(double shape, double scale) {
    private static final int FEWEST_GRID_POINTS = 30;
    private static final int WEIGHT_OF_PRIOR = 10;

    /**
     * The {@link #likeliest} fit, with the shape pulled slightly toward 0.5 as in Vehtari et al. (2024). The shape is
     * infinite where the excesses allow no fit.
     */
    static ParetoTail fit(double[] excesses, double[] scratch) {
        ParetoTail likeliest = likeliest(excesses, scratch);
        int n = excesses.length;
        double shape = (likeliest.shape * n + 0.5 * WEIGHT_OF_PRIOR) / (n + WEIGHT_OF_PRIOR);
        return new ParetoTail(Double.isNaN(shape) ? Double.POSITIVE_INFINITY : shape, likeliest.scale);
    }

    /** Fits excesses in ascending order, by Zhang and Stephens (2009). */
    static ParetoTail likeliest(double[] excesses, double[] scratch) {
        int n = excesses.length;
        int points = FEWEST_GRID_POINTS + (int) Math.sqrt(n);
        double quartile = excesses[(int) (n / 4.0 + 0.5) - 1];
        double best = Double.NEGATIVE_INFINITY;
        double total = 0;
        double weighted = 0;
        for (int j = 0; j < points; j++) {
            double theta = 1 / excesses[n - 1] + (1 - Math.sqrt(points / (j + 0.5))) / (3 * quartile);
            double k = shapeGiven(theta, excesses, scratch);
            double profile = n * (Math.log(-theta / k) - k - 1);
            double shrink = profile > best ? Math.exp(best - profile) : 1;
            best = Math.max(best, profile);
            double weight = Math.exp(profile - best);
            total = total * shrink + weight;
            weighted = weighted * shrink + weight * theta;
        }
        double theta = weighted / total;
        double k = shapeGiven(theta, excesses, scratch);
        return new ParetoTail(k, -k / theta);
    }

    private static double shapeGiven(double theta, double[] excesses, double[] scratch) {
        for (int i = 0; i < excesses.length; i++) {
            scratch[i] = 1 - theta * excesses[i];
        }
        return Logarithms.sumOfLogs(scratch, excesses.length) / excesses.length;
    }

    /** The excess that is exceeded with a probability of this log. */
    double quantile(double logAbove) {
        return shape == 0 ? -scale * logAbove : scale * Math.expm1(-shape * logAbove) / shape;
    }
}
