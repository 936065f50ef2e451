package io.credence.internal.result.diagnostics;

/** Chains cut in two, so that a drift shows as disagreement, and the two statistics defined on them. */
interface Halves {
    /** Twice the number of chains. */
    int count();

    /** The draws in each half. */
    int length();

    double mean(int half);

    /** The mean over halves of the autocovariance with divisor {@link #length}. Lags are asked for in order, from 0. */
    double autocovariance(int lag);

    /** The split R-hat, given the autocovariance at lag 0; 1 if nothing varies. */
    default double rHat(double variance) {
        double between = varianceOfMeans();
        return variance + between == 0 ? 1 : Math.sqrt((1 + between / variance) * (length() - 1) / length());
    }

    /** The effective sample size by Geyer's initial monotone sequence, or {@code ifConstant} if nothing varies. */
    default double ess(double ifConstant) {
        double variance = autocovariance(0);
        double total = variance + varianceOfMeans();
        if (total == 0) {
            return ifConstant;
        }
        double within = variance * length() / (length() - 1);
        double even = 1;
        double pair = even + 1 - (within - autocovariance(1)) / total;
        double smallestPair = pair;
        double sum = 0;
        int lag = 0;
        while (lag < length() - 5 && pair > 0) {
            smallestPair = Math.min(smallestPair, pair);
            sum += smallestPair;
            lag += 2;
            even = 1 - (within - autocovariance(lag)) / total;
            pair = even + 1 - (within - autocovariance(lag + 1)) / total;
        }
        double lastTerm = pair >= 0 ? even : Math.max(even, 0);
        double time = lag == 0 ? 2 : 2 * sum - 1 + lastTerm; // With no pair to go by, R's posterior also takes 2.
        double size = (double) count() * length();
        return size / Math.max(time, 1 / Math.log10(size));
    }

    private double varianceOfMeans() {
        double sum = 0;
        double squares = 0;
        for (int half = 1; half < count(); half++) {
            double offset = mean(half) - mean(0);
            sum += offset;
            squares += offset * offset;
        }
        return (squares - sum * sum / count()) / (count() - 1);
    }
}
