package io.credence.internal.language.regression;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The scale that a linear predictor lives on, which says where an outcome puts it. */
enum Link {
    IDENTITY,
    /** The predictor is the mean of the outcome's log. */
    MEAN_OF_LOGS,
    /** It is the log of the mean of a positive outcome. */
    LOG,
    LOG_OF_COUNTS,
    LOGIT,
    /** A user's family, for which it might be any of those. */
    UNKNOWN;

    /** Added to a count, so that 0 has a log. */
    private static final double HALF = 0.5;

    /** The centre and the spread. */
    double[] extent(double[] outcomes, double[] trials, double[] offsets) {
        int[] rows = IntStream.range(0, outcomes.length)
                .filter(row -> isTelling(outcomes[row]))
                .toArray();
        double[] y = picked(outcomes, rows);
        double[] offset = picked(offsets, rows);
        double[] extent =
                switch (this) {
                    case IDENTITY -> moments(y, value -> value, offset);
                    case MEAN_OF_LOGS -> moments(y, StrictMath::log, offset);
                    case LOG -> ofLogMean(y, 0, offset);
                    case LOG_OF_COUNTS -> ofLogMean(y, HALF, offset);
                    case LOGIT -> ofLogOdds(StatUtils.sum(y), StatUtils.sum(picked(trials, rows)), offset);
                    case UNKNOWN -> new double[] {0, Math.max(1, Math.sqrt(StatUtils.sumSq(y) / y.length))};
                };
        // Without outcomes there is nothing to go by, and the likelihood will name one that it cannot take.
        double centre = Double.isFinite(extent[0]) ? extent[0] : 0;
        double ifConstant = this == IDENTITY && centre != 0 ? Math.abs(centre) : 1;
        return new double[] {centre, extent[1] > 0 && Double.isFinite(extent[1]) ? extent[1] : ifConstant};
    }

    /** Neither a gap nor, among positive values, the 0 of a hurdle. */
    private boolean isTelling(double outcome) {
        return Double.isFinite(outcome) && (outcome > 0 || (this != LOG && this != MEAN_OF_LOGS));
    }

    boolean saturates() {
        return this == LOG_OF_COUNTS || this == LOG || this == LOGIT;
    }

    private static double[] picked(double[] values, int[] rows) {
        return Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    }

    private static double[] ofLogMean(double[] y, double added, double[] offset) {
        double exposure = Arrays.stream(offset).map(StrictMath::exp).sum();
        double spread = moments(y, value -> StrictMath.log(value + added), offset)[1];
        return new double[] {StrictMath.log((StatUtils.sum(y) + added) / exposure), Math.max(1, spread)};
    }

    private static double[] ofLogOdds(double hits, double trials, double[] offset) {
        return new double[] {StrictMath.log((hits + HALF) / (trials - hits + HALF)) - StatUtils.mean(offset), 1};
    }

    private static double[] moments(double[] y, DoubleUnaryOperator link, double[] offset) {
        double[] linked = new double[y.length];
        Arrays.setAll(linked, row -> link.applyAsDouble(y[row]) - offset[row]);
        return new double[] {StatUtils.mean(linked), Math.sqrt(StatUtils.variance(linked))};
    }
}
