package io.credence.internal.language.regression;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The scale that a linear predictor lives on, which says where an outcome puts it. */
enum Link {
    IDENTITY,
    /** The predictor is the mean of the outcome's log. */
    OF_LOGS,
    /** It is the log of the outcome's mean. */
    LOG,
    LOGIT,
    /** A user's family, for which it might be any of those. */
    UNKNOWN;

    /** Added to a count, so that 0 has a log. */
    private static final double HALF = 0.5;

    /** The centre and the spread, from the rows whose outcome is known. */
    double[] extent(double[] outcomes, double[] trials, double[] offsets) {
        int[] rows = IntStream.range(0, outcomes.length)
                .filter(row -> Double.isFinite(outcomes[row]))
                .toArray();
        double[] y = Arrays.stream(rows).mapToDouble(row -> outcomes[row]).toArray();
        double[] offset = Arrays.stream(rows).mapToDouble(row -> offsets[row]).toArray();
        double[] extent =
                switch (this) {
                    case IDENTITY -> moments(y, value -> value, offset);
                    case OF_LOGS -> moments(y, StrictMath::log, offset);
                    case LOG -> ofLogMean(y, offset);
                    case LOGIT -> {
                        double hits = StatUtils.sum(y);
                        double misses = Arrays.stream(rows)
                                        .mapToDouble(row -> trials[row])
                                        .sum()
                                - hits;
                        yield new double[] {StrictMath.log((hits + HALF) / (misses + HALF)) - StatUtils.mean(offset), 1
                        };
                    }
                    case UNKNOWN -> new double[] {0, Math.max(1, Math.sqrt(StatUtils.sumSq(y) / y.length))};
                };
        // Without outcomes there is nothing to go by, and the likelihood will name one that it cannot take.
        double centre = Double.isFinite(extent[0]) ? extent[0] : 0;
        boolean varies = extent[1] > 0 && Double.isFinite(extent[1]);
        return new double[] {centre, varies ? extent[1] : this == IDENTITY && centre != 0 ? Math.abs(centre) : 1};
    }

    boolean saturates() {
        return this == LOG || this == LOGIT;
    }

    private static double[] ofLogMean(double[] y, double[] offset) {
        double floor = Arrays.stream(y).anyMatch(value -> value == 0) ? HALF : 0;
        double exposure = Arrays.stream(offset).map(StrictMath::exp).sum();
        double spread = moments(y, value -> StrictMath.log(value + floor), offset)[1];
        return new double[] {StrictMath.log((StatUtils.sum(y) + floor) / exposure), Math.max(1, spread)};
    }

    private static double[] moments(double[] y, DoubleUnaryOperator link, double[] offset) {
        double[] linked = new double[y.length];
        Arrays.setAll(linked, row -> link.applyAsDouble(y[row]) - offset[row]);
        return new double[] {StatUtils.mean(linked), Math.sqrt(StatUtils.variance(linked))};
    }
}
