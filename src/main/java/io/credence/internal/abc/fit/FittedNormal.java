package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * A multivariate normal whose parameters are numbers.
 *
 * @param factor the lower Cholesky factor of the covariance; row i has i + 1 elements
 * @param given how many of the first coordinates the density is conditional on
 * @param logPeak the log density at the mean
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record FittedNormal(double[] mean, double[][] factor, int given, double logPeak) {
    /** The points' own mean and covariance, with {@code floor} added to the variances. The weights sum to 1. */
    public static FittedNormal fit(double[][] points, double[] weights, double[] floor) {
        double[] mean = Cloud.mean(points, weights);
        return of(mean, Cloud.covariance(points, weights, mean, mean.length), floor);
    }

    /** As {@link #fit}, with the correlations shrunk as far as noise could explain them (Schäfer and Strimmer 2005). */
    public static FittedNormal fitShrunk(double[][] points, double[] weights, double[] floor) {
        double[] mean = Cloud.mean(points, weights);
        DMatrixRMaj covariance = Cloud.covariance(points, weights, mean, mean.length);
        double noise = 0;
        double signal = 0;
        for (int i = 0; i < mean.length; i++) {
            for (int j = 0; j < i; j++) {
                double r = covariance.get(i, j)
                        / Math.sqrt(covariance.get(i, i) + floor[i])
                        / Math.sqrt(covariance.get(j, j) + floor[j]);
                noise += (1 - r * r) * (1 - r * r);
                signal += r * r;
            }
        }
        double kept = signal > 0 ? Math.max(0, 1 - noise / Weights.effectiveSize(weights) / signal) : 1;
        CommonOps_DDRM.scale(kept, covariance);
        for (int j = 0; j < mean.length; j++) {
            covariance.set(j, j, Cloud.variance(points, weights, mean, j));
        }
        return of(mean, covariance, floor);
    }

    public static FittedNormal independent(double[] mean, double[] sds) {
        return of(
                mean,
                new DMatrixRMaj(mean.length, mean.length),
                Arrays.stream(sds).map(sd -> sd * sd + 1e-200).toArray());
    }

    /** Variances too small to matter, which keep a fit to constant or collinear points proper. */
    public static double[] floor(double[][] points, double[] weights) {
        double[] mean = Cloud.mean(points, weights);
        return IntStream.range(0, mean.length)
                .mapToDouble(j -> 1e-8 * Cloud.variance(points, weights, mean, j) + 1e-28 * mean[j] * mean[j] + 1e-200)
                .toArray();
    }

    private static FittedNormal of(double[] mean, DMatrixRMaj covariance, double[] floor) {
        int size = mean.length;
        for (int j = 0; j < size; j++) {
            covariance.set(j, j, covariance.get(j, j) * (1 + 1e-10) + floor[j]);
        }
        // EJML refuses only pivots that are at most 0, and lets NaN and infinity through.
        if (!new CholeskyDecompositionInner_DDRM(true).decompose(covariance)
                || MatrixFeatures_DDRM.hasUncountable(covariance)) {
            throw new IllegalArgumentException(
                    "Some simulated values are too large to have a variance. Narrow the priors,"
                            + " or put the summaries on a log scale.");
        }
        double[][] factor = new double[size][];
        double logPeak = -0.5 * size * Math.log(2 * Math.PI);
        for (int i = 0; i < size; i++) {
            factor[i] = Arrays.copyOfRange(covariance.data, i * size, i * size + i + 1);
            logPeak -= Math.log(factor[i][i]);
        }
        return new FittedNormal(mean, factor, 0, logPeak);
    }

    /**
     * The normal whose points x make {@code slopes · (x − origin) + atOrigin} standard, for lower triangular slopes.
     */
    public static FittedNormal whitenedBy(double[][] slopes, double[] origin, double[] atOrigin) {
        double[][] factor = new double[origin.length][];
        double[] mean = new double[origin.length];
        double logPeak = -0.5 * origin.length * Math.log(2 * Math.PI);
        for (int i = 0; i < origin.length; i++) {
            factor[i] = new double[i + 1];
            factor[i][i] = 1 / slopes[i][i];
            for (int k = 0; k < i; k++) {
                for (int j = 0; j <= k; j++) {
                    factor[i][j] -= slopes[i][k] * factor[k][j] / slopes[i][i];
                }
            }
            mean[i] = origin[i] - Reductions.dot(factor[i], atOrigin, i + 1);
            logPeak += Math.log(slopes[i][i]);
        }
        return new FittedNormal(mean, factor, 0, logPeak);
    }

    /** The same regression on the given coordinates, with errors of the same sizes but no correlation. */
    public FittedNormal withIndependentErrors() {
        double[][] rows = Arrays.stream(factor).map(double[]::clone).toArray(double[][]::new);
        double peak = logPeak;
        for (int i = given; i < rows.length; i++) {
            double[] error = Arrays.copyOfRange(factor[i], given, i + 1);
            Arrays.fill(rows[i], given, i, 0);
            rows[i][i] = Math.sqrt(Reductions.dot(error, error));
            peak += Math.log(factor[i][i] / rows[i][i]);
        }
        return new FittedNormal(mean, rows, given, peak);
    }

    double variance(int j) {
        return Reductions.dot(factor[j], factor[j]);
    }

    public FittedNormal centredAt(double[] centre) {
        return new FittedNormal(centre, factor, given, logPeak);
    }

    /** With the covariance multiplied. */
    FittedNormal widened(double by) {
        double root = Math.sqrt(by);
        double[][] wider = Arrays.stream(factor)
                .map(row -> Arrays.stream(row).map(value -> value * root).toArray())
                .toArray(double[][]::new);
        return new FittedNormal(mean, wider, given, logPeak - (mean.length - given) * Math.log(root));
    }

    /** The squared Mahalanobis distance from the mean. */
    public double squaredDistance(double[] point, double[] scratch) {
        double total = 0;
        for (int i = 0; i < mean.length; i++) {
            scratch[i] = (point[i] - mean[i] - Reductions.dot(factor[i], scratch, i)) / factor[i][i];
            total += i < given ? 0 : scratch[i] * scratch[i];
        }
        return total;
    }

    public double logDensity(double[] point, double[] scratch) {
        return logPeak - 0.5 * squaredDistance(point, scratch);
    }

    /** Where the point would lie, with the same residual, had its first coordinates been these. */
    public double[] moved(double[] point, double[] first, double stretch) {
        double[] residuals = new double[mean.length];
        double[] moved = point.clone();
        squaredDistance(point, residuals);
        for (int i = 0; i < mean.length; i++) {
            double expected = mean[i] + Reductions.dot(factor[i], residuals, i);
            residuals[i] = i < first.length ? (first[i] - expected) / factor[i][i] : stretch * residuals[i];
            moved[i] = expected + factor[i][i] * residuals[i];
        }
        return moved;
    }

    /** The same normal, with a density that is that of its later coordinates given the first {@code count}. */
    public FittedNormal given(int count) {
        double peak = logPeak;
        for (int i = given; i < count; i++) {
            peak += Math.log(Math.sqrt(2 * Math.PI) * factor[i][i]);
        }
        return new FittedNormal(mean, factor, count, peak);
    }

    /** Draws around another centre, with the sd multiplied by {@code scale}. */
    public void draw(Rng rng, double[] centre, double scale, double[] out) {
        rng.fillGaussian(out);
        for (int i = out.length - 1; i >= 0; i--) {
            out[i] = centre[i] + scale * Reductions.dot(factor[i], out, i + 1);
        }
    }
}
