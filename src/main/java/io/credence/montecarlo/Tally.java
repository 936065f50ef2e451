package io.credence.montecarlo;

import io.credence.posterior.Estimate;

/**
 * The count, mean and spread of some values. Two merge without loss of precision (Chan et al.).
 *
 * @param spread the root of the summed squared deviations, which for values such as likelihoods would underflow
 */
record Tally(double count, double mean, double spread) {
    static Tally of(double[] values, int count) {
        double shift = 0;
        for (int i = 0; i < count; i++) {
            shift += values[i] - values[0];
        }
        double mean = values[0] + shift / count;
        double magnitude = Math.max(Math.abs(mean), Math.abs(values[0]));
        double scale = magnitude == 0 ? 1 : Math.scalb(1.0, -Math.getExponent(magnitude));
        double squares = 0;
        for (int i = 0; i < count; i++) {
            double deviation = (values[i] - mean) * scale;
            squares += deviation * deviation;
        }
        return new Tally(count, mean, Math.sqrt(squares) / scale);
    }

    Tally plus(Tally other) {
        double gap = other.mean - mean;
        double share = other.count / (count + other.count);
        double between = gap * Math.sqrt(count * share);
        return new Tally(
                count + other.count, mean + gap * share, Math.hypot(Math.hypot(spread, other.spread), between));
    }

    double sd() {
        return spread / Math.sqrt(count - 1);
    }

    /** The mean times a factor, with its standard error. */
    Estimate estimate(double factor) {
        return new Estimate(factor * mean, Math.abs(factor) * spread / Math.sqrt((count - 1) * count));
    }
}
