package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.Optional;

/**
 * A hyperbola that takes the skew out of one coordinate: x = y + skew·(√(width² + (y − centre)²) − width). The log of a
 * scale often has a long tail on one side and a wall on the other, which no one step size suits.
 *
 * @param skew between −1 and 1; the slope dx/dy tends to 1 − skew on the left and 1 + skew on the right
 */
record Bend(int coordinate, double centre, double width, double skew) {
    /** Draws of a normal seldom seem more skewed than this. */
    private static final double LEAST_SKEWNESS = 0.5;

    /** A bend must lower the misfit by this factor, which the best of those tried does not by chance. */
    private static final double LEAST_GAIN = 1.2;

    private static final double[] SKEWS = {0.3, 0.55, 0.75, 0.88, 0.95};
    private static final double[] CENTRE_QUANTILES = {0.15, 0.35, 0.5, 0.65, 0.85};
    private static final double[] WIDTHS_IN_SDS = {0.25, 0.7};

    /** The bend under which a coordinate's draws and gradients look most like a normal's, if any helps. */
    static Optional<Bend> fit(int coordinate, double[] draws, double[] gradients) {
        double mean = Reductions.sum(draws) / draws.length;
        double sd = Math.sqrt(variance(draws));
        double skewness = Arrays.stream(draws)
                        .map(x -> (x - mean) / sd)
                        .map(z -> z * z * z)
                        .sum()
                / draws.length;
        if (!(Math.abs(skewness) > LEAST_SKEWNESS)) {
            return Optional.empty();
        }
        double[] sorted = Arrays.stream(draws).sorted().toArray();
        Bend best = null;
        double least = sd * sd * variance(gradients) / LEAST_GAIN;
        for (double skew : SKEWS) {
            for (double quantile : CENTRE_QUANTILES) {
                for (double width : WIDTHS_IN_SDS) {
                    double centre = sorted[(int) (quantile * sorted.length)];
                    var bend = new Bend(coordinate, centre, width * sd, Math.copySign(skew, skewness));
                    double misfit = bend.misfit(draws, gradients);
                    if (misfit < least) {
                        least = misfit;
                        best = bend;
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** The product of the two variances is 1 for a normal, and more for anything else. */
    private double misfit(double[] draws, double[] gradients) {
        double[] y = Arrays.stream(draws).map(this::straight).toArray();
        double[] slopes = new double[y.length];
        Arrays.setAll(slopes, k -> straightGradient(y[k], gradients[k]));
        return variance(y) * variance(slopes);
    }

    private static double variance(double[] values) {
        double mean = Reductions.sum(values) / values.length;
        return Arrays.stream(values).map(x -> (x - mean) * (x - mean)).sum() / values.length;
    }

    /** The target's x for the sampler's y. */
    double bent(double y) {
        return y + skew * (radius(y) - width);
    }

    /** The inverse of {@link #bent}. */
    double straight(double x) {
        double offset = x - centre + skew * width;
        double squeeze = 1 - skew * skew;
        return centre + (offset - skew * Math.sqrt(offset * offset + squeeze * width * width)) / squeeze;
    }

    /** dx/dy. */
    double slope(double y) {
        return 1 + skew * (y - centre) / radius(y);
    }

    /** The gradient of the log density of y, given that of x. */
    double straightGradient(double y, double gradient) {
        double radius = radius(y);
        double slope = slope(y);
        return gradient * slope + skew * width * width / (radius * radius * radius * slope);
    }

    /** The inverse of {@link #straightGradient}. */
    double bentGradient(double y, double gradient) {
        return (gradient - straightGradient(y, 0)) / slope(y);
    }

    private double radius(double y) {
        return Math.sqrt(width * width + (y - centre) * (y - centre));
    }
}
