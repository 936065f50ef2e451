package io.credence.generated.analysis;

import io.credence.generated.analysis.LatentField.Gaussian;
import io.credence.generated.analysis.LatentField.Reading;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;

/**
 * The latent field at given scales, as a function of noise: a Gaussian near its posterior, by Fisher scoring. For
 * normal outcomes that is exact, and for others {@link #logExcess} holds what it misses.
 */
final class Conditional {
    private static final int MOST_STEPS = 4;

    /** Scoring has ended once no row's predictor moves this far, on a log or logit scale or in sigmas. */
    private static final double SETTLED = 0.3;

    private static final double LONGEST_STEP = 1.5;

    final double[] coordinates;
    final double[] scales;

    private final Analysis analysis;
    private final List<Reading> rows;
    private final double[] own;
    private final LatentField.Prior prior;
    private final double logConstant;
    private Gaussian gaussian;
    private double[] mode;

    /** @param guess of each row's predictor, to score from */
    Conditional(Analysis analysis, List<Reading> rows, double[] coordinates, double[] guess) {
        this.analysis = analysis;
        this.rows = rows;
        this.coordinates = coordinates;
        this.scales = analysis.values(coordinates);
        this.own = analysis.ofFamily(scales);
        this.prior = analysis.field.prior(scales, analysis.extent);
        double[] eta = guess.clone();
        double move = score(eta);
        for (int step = 1; step < MOST_STEPS && move > SETTLED && !analysis.family.isGaussian(); step++) {
            move = score(eta);
        }
        this.logConstant = analysis.family.logConstant(analysis.y, own) - gaussian.logHeight();
    }

    /** Moves the predictors by one step, and gives the longest move. */
    private double score(double[] eta) {
        DMatrixRMaj precision = prior.precision().copy();
        double[] pull = new double[precision.numRows];
        double[] information = new double[eta.length];
        for (int i = 0; i < eta.length; i++) {
            information[i] = analysis.family.information(analysis.sizes[i], eta[i], own);
            double working = information[i] * (eta[i] - analysis.extent.centre())
                    + analysis.family.score(analysis.y[i], analysis.sizes[i], eta[i], own);
            int[] places = rows.get(i).places();
            double[] weights = rows.get(i).weights();
            for (int a = 0; a < places.length; a++) {
                pull[places[a]] += working * weights[a];
                for (int b = a; b < places.length; b++) {
                    precision.data[places[a] * pull.length + places[b]] += information[i] * weights[a] * weights[b];
                }
            }
        }
        gaussian = Gaussian.withPrecision(precision);
        mode = gaussian.timesCovariance(pull);
        double longest = 0;
        for (int i = 0; i < eta.length; i++) {
            double move = predictor(rows.get(i), mode) - eta[i];
            longest = Math.max(longest, Math.abs(move) * (analysis.family.isInUnitsOfY() ? 1 / own[0] : 1));
            eta[i] += analysis.family.isInUnitsOfY() ? move : Math.max(-LONGEST_STEP, Math.min(LONGEST_STEP, move));
        }
        return longest;
    }

    double predictor(Reading row, double[] field) {
        return analysis.extent.centre() + row.of(field);
    }

    double[] field(double[] noise) {
        return MathArrays.ebeAdd(mode, gaussian.coloured(noise));
    }

    /** The log density of the data and the noise given the scales, less that of standard normal noise. */
    double logExcess(double[] noise) {
        double[] field = field(noise);
        double sum = logConstant + prior.logDensity(field) + StatUtils.sumSq(noise) / 2;
        for (int i = 0; i < rows.size(); i++) {
            sum += analysis.family.logKernel(analysis.y[i], analysis.sizes[i], predictor(rows.get(i), field), own);
        }
        return sum;
    }
}
