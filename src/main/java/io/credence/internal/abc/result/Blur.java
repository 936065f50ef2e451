package io.credence.internal.abc.result;

import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.List;

/**
 * How much a tolerance matters: how far the posterior would move if it were 0. Among a wide population, each quantity
 * is regressed on how its simulation missed the observation, and the fit at the kept particles is compared with the fit
 * at no miss. Both figures are in standard deviations of the quantity.
 *
 * @param seen the largest change in a mean or a variance, less what noise explains
 * @param resolution the standard error of such a change, which is large where no simulation comes near
 */
public record Blur(double seen, double resolution) {
    public static final Blur NONE = new Blur(0, 0);
    public static final Blur UNKNOWN = new Blur(0, Double.POSITIVE_INFINITY);

    /**
     * @param misses for each particle, nearest first, numbers that are 0 for a perfect match
     * @param kept how many of the first particles make the posterior
     * @param quantities a column for each
     */
    public static Blur of(double[][] misses, double[] weights, int kept, List<double[]> quantities) {
        LinearModel regression = new LinearModel(misses, misses[0].length, weights);
        double[] inner = Weights.normalised(Arrays.copyOf(weights, kept));
        double[] meanMiss = new double[misses[0].length];
        for (int i = 0; i < kept; i++) {
            for (int j = 0; j < meanMiss.length; j++) {
                meanMiss[j] += inner[i] * misses[i][j];
            }
        }
        double resolution = regression.errorOfChange(meanMiss);
        double largestByChance = Math.sqrt(2 * Math.log(2.0 * Math.max(1, quantities.size()))) * resolution;
        double explainedByChance = meanMiss.length / Weights.effectiveSize(weights);
        double seen = 0;
        for (double[] quantity : quantities) {
            LinearModel.Fit fit = regression.fit(quantity);
            double shift = Reductions.dot(fit.slopes(), meanMiss);
            double explained = 0;
            for (int i = 0; i < kept; i++) {
                explained += inner[i] * Math.pow(Reductions.dot(fit.slopes(), misses[i]) - shift, 2);
            }
            double sd = fit.unit();
            double widening = (explained / (sd * sd) - explainedByChance) / Math.sqrt(2);
            if (sd > 0) {
                seen = Math.max(seen, Math.max(Math.abs(shift) / sd - largestByChance, widening));
            }
        }
        return Double.isFinite(seen + resolution) ? new Blur(seen, resolution) : UNKNOWN;
    }

    public Blur atLeast(double presumed) {
        return new Blur(Math.max(seen, presumed), resolution);
    }

    /** The error to allow for. What hides in the noise is, by trials on exact posteriors, about half as much again. */
    public double size() {
        return Math.max(seen, 1.5 * resolution);
    }
}
