package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.LinearModel;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An increasing map of one number: a curve that makes its noise more nearly normal (Box and Cox 1964), whose far tails
 * are then drawn in.
 *
 * @param grain the smallest step between values, which is 1 for counts
 * @param low below this and above {@code high}, the curve's values count by their logs
 * @param lowest the least that the map gave for any simulation
 */
record Warp(int column, Curve curve, double grain, double low, double high, double lowest, double highest)
        implements Channel {
    /** A power of 1, ½ or 0 of the value less a centre; or, with a unit above 0, its inverse hyperbolic sine. */
    record Curve(double power, double centre, double unit) {
        double at(double value) {
            double x = value - centre;
            if (unit > 0) {
                return Math.copySign(Math.log(Math.abs(x / unit) + Math.hypot(1, x / unit)), x);
            }
            return power == 0
                    ? Math.log(Math.max(x, Double.MIN_NORMAL))
                    : power == 1 ? x : Math.copySign(Math.sqrt(Math.abs(x)), x);
        }

        double logSlope(double value) {
            double x = value - centre;
            return unit > 0
                    ? -Math.log(Math.hypot(unit, x))
                    : power == 1 ? 0 : (power - 1) * Math.log(x) + (power == 0 ? 0 : Math.log(power));
        }
    }

    /** A curve hides a shift that is linear, so it must gain this much log likelihood over all the values. */
    private static final double LEAST_GAIN = 4;

    /** Noise whose size varies looks heavy-tailed too, so a heavy tail must gain this much for each value. */
    private static final double LEAST_GAIN_OF_TAILS = 0.6;

    private static final double ROUNDING = 1e-14;

    /** For values that are not all equal, and a regression on the parameters that made them. */
    static Warp fit(int column, double[] values, LinearModel onParameters) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        double grain = IntStream.range(1, sorted.length)
                .mapToDouble(i -> sorted[i] - sorted[i - 1])
                .filter(gap -> gap > ROUNDING * Math.abs(sorted[sorted.length / 2]))
                .min()
                .orElse(0);
        Curve curve = bestCurve(values, sorted, grain, onParameters);
        double least = curve.at(sorted[0] - grain / 2);
        double most = curve.at(sorted[sorted.length - 1] + grain / 2);
        double lowUsual = sorted[sorted.length / 100];
        double highUsual = sorted[sorted.length - 1 - sorted.length / 100];
        boolean hasBulk = highUsual - lowUsual > Math.max(grain / 2, ROUNDING * Math.abs(highUsual));
        double low = hasBulk ? curve.at(lowUsual - grain / 2) : least;
        double high = hasBulk ? curve.at(highUsual + grain / 2) : most;
        double from = low - (high - low) / 2;
        double to = high + (high - low) / 2;
        return new Warp(column, curve, grain, from, to, drawnIn(least, from, to), drawnIn(most, from, to));
    }

    private static Curve bestCurve(double[] values, double[] sorted, double grain, LinearModel onParameters) {
        double median = sorted[sorted.length / 2];
        double spread = sorted[3 * sorted.length / 4] - sorted[sorted.length / 4];
        Map<Curve, Double> handicaps = new LinkedHashMap<>();
        handicaps.put(new Curve(1, median, 0), 0.0);
        if (sorted[0] + grain > 0 && sorted[0] >= 0) {
            handicaps.put(new Curve(0.5, -grain, 0), LEAST_GAIN);
            handicaps.put(new Curve(0, -grain, 0), LEAST_GAIN);
        }
        if (spread > 0) {
            handicaps.put(new Curve(1, median, spread), LEAST_GAIN_OF_TAILS * values.length);
        }
        handicaps.replaceAll((curve, handicap) -> handicap - logLikelihood(curve, values, onParameters));
        return Collections.min(handicaps.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    private static double logLikelihood(Curve curve, double[] values, LinearModel onParameters) {
        double error =
                onParameters.fit(Arrays.stream(values).map(curve::at).toArray()).unit();
        return Arrays.stream(values).map(curve::logSlope).sum() - values.length * Math.log(error);
    }

    @Override
    public double at(double value) {
        return drawnIn(curve.at(value), low, high);
    }

    @Override
    public double spread(double value, Rng rng) {
        return at(value + grain * (rng.nextDouble() - 0.5));
    }

    @Override
    public boolean isOutOfReach(double value) {
        return Math.abs(at(value) - (lowest + highest) / 2) > 1.5 * (highest - lowest);
    }

    private static double drawnIn(double y, double low, double high) {
        double inside = Math.max(low, Math.min(high, y));
        double unit = (high - low) / 4;
        return y == inside
                ? y
                : inside
                        + Math.copySign(
                                unit * Math.log1p(Math.min(Double.MAX_VALUE, Math.abs(y - inside) / unit)), y - inside);
    }
}
