package io.credence.montecarlo;

import io.credence.posterior.Estimate;

/** The count, mean and summed squared deviations of some values. Two merge without loss of precision (Chan et al.). */
record Tally(double count, double mean, double squares) {
    static final Tally NONE = new Tally(0, 0, 0);

    static Tally of(double[] values, int count) {
        double shift = 0;
        for (int i = 0; i < count; i++) {
            shift += values[i] - values[0];
        }
        double mean = values[0] + shift / count;
        double squares = 0;
        for (int i = 0; i < count; i++) {
            squares += (values[i] - mean) * (values[i] - mean);
        }
        return new Tally(count, mean, squares);
    }

    Tally plus(Tally other) {
        double gap = other.mean - mean;
        double share = other.count / (count + other.count);
        return new Tally(count + other.count, mean + gap * share, squares + other.squares + count * share * gap * gap);
    }

    /** The mean times a factor, with its standard error. */
    Estimate estimate(double factor) {
        return new Estimate(factor * mean, Math.abs(factor) * Math.sqrt(squares / (count - 1) / count));
    }
}
