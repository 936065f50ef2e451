package io.credence.internal.result.expectation;

import java.util.stream.DoubleStream;

/**
 * Lays the real line over a support, by logs or logits, with 0 in the bulk of a distribution and 1 a spread away.
 *
 * @param middle the value at 0
 */
record Line(double lower, double upper, double centre, double spread, double middle) {
    /** The range of a handful of normal draws, in standard deviations. */
    private static final double SPREADS_IN_RANGE = 3;

    static Line through(double lower, double upper, DoubleStream draws) {
        double[] free = draws.map(x -> free(lower, upper, x))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        double centre = free.length == 0 ? 0 : free[free.length / 2];
        double range = free.length == 0 ? 0 : free[free.length - 1] - free[0];
        return new Line(lower, upper, centre, range > 0 ? range / SPREADS_IN_RANGE : 1, bounded(lower, upper, centre));
    }

    private static double free(double lower, double upper, double x) {
        return Double.isInfinite(lower) && Double.isInfinite(upper)
                ? x
                : Math.log(distance(lower, x) / distance(upper, x));
    }

    /** An infinite bound plays no part. */
    private static double distance(double bound, double x) {
        return Double.isInfinite(bound) ? 1 : Math.abs(x - bound);
    }

    private static double bounded(double lower, double upper, double free) {
        if (Double.isInfinite(lower)) {
            return Double.isInfinite(upper) ? free : upper - Math.exp(-free);
        }
        return lower + (Double.isInfinite(upper) ? Math.exp(free) : (upper - lower) / (1 + Math.exp(-free)));
    }

    double at(double spreads) {
        return bounded(lower, upper, centre + spread * spreads);
    }

    /** How fast a value grows along the line. */
    double slopeAt(double x) {
        return spread * distance(lower, x) * distance(upper, x) / (Double.isFinite(upper - lower) ? upper - lower : 1);
    }

    boolean isUnboundedTowards(double direction) {
        return Double.isInfinite(direction < 0 ? lower : upper);
    }
}
