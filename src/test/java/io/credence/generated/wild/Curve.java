package io.credence.generated.wild;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A density on the real line, integrated adaptively. Its log is read at first points, and then between and beyond them,
 * until the tails are thin, every peak is climbed, and parabolas through the points agree wherever there is mass.
 */
final class Curve implements Margin {
    /** The most doubt left in one interval, as a share of the whole. It bounds a rule of lower order than is used. */
    private static final double LOG_TOLERANCE = Math.log(1e-4);

    /** A peak that cannot come this near the highest is left alone. Widths differ by less, even on a log scale. */
    private static final double NEGLIGIBLE = 60;

    /** A valley parts two modes if both peaks are ten times as high. */
    private static final double VALLEY = Math.log(10);

    /** Far out, where logs are huge, rounding alone makes peaks of this relative height. */
    private static final double ROUNDING = 1e-8;

    private static final int MOST_POINTS = 1000;
    private static final double LEAST_MODE = 1e-3;
    private static final double GAUSS_NODE = Math.sqrt(0.15);

    private double[] at;
    private double[] logs;
    private double highest;
    private final double[] below;

    /** Where the log density is not finite, the density is 0. */
    Curve(double[] first, DoubleUnaryOperator logDensity) {
        DoubleUnaryOperator read = u -> {
            double value = logDensity.applyAsDouble(u);
            return Double.isFinite(value) ? value : Double.NEGATIVE_INFINITY;
        };
        double[] sorted = Arrays.stream(first).sorted().toArray();
        at = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || sorted[i] > sorted[i - 1])
                .mapToDouble(i -> sorted[i])
                .toArray();
        logs = Arrays.stream(at).map(read).toArray();
        int points;
        do {
            points = at.length;
            refine(read);
        } while (at.length > points && at.length < MOST_POINTS);
        below = new double[at.length];
        for (int i = 1; i < at.length; i++) {
            below[i] = below[i - 1] + mass(i - 1, 1);
        }
    }

    private void refine(DoubleUnaryOperator read) {
        // A lower bound on the integral, which shares are taken of. None is wanted of a curve that is all rounding.
        double logLeast = Double.NEGATIVE_INFINITY;
        highest = logs[0];
        double[] logWidths = new double[at.length - 1];
        for (int i = 0; i < logWidths.length; i++) {
            logWidths[i] = Math.log(at[i + 1] - at[i]);
            logLeast = Math.max(logLeast, logWidths[i] + Math.min(logs[i], logs[i + 1]));
            highest = Math.max(highest, logs[i + 1]);
        }
        logLeast = ROUNDING * Math.abs(highest) > 1 ? Double.POSITIVE_INFINITY : logLeast;
        double[] moreAt = new double[2 * at.length + 1];
        double[] moreLogs = new double[moreAt.length];
        int last = at.length - 1;
        double span = at[last] - at[0];
        double logThinTail = logLeast + 2 * LOG_TOLERANCE - Math.log(span);
        int count = 0;
        if (logs[0] > Math.min(logs[1], logThinTail)) {
            moreAt[count] = at[0] - span;
            moreLogs[count++] = read.applyAsDouble(at[0] - span);
        }
        for (int i = 0; i < at.length; i++) {
            moreAt[count] = at[i];
            moreLogs[count++] = logs[i];
            if (i < logWidths.length && at[i + 1] - at[i] > 1e-13 * Math.abs(at[i])) {
                double excess = logWidths[i] + Math.max(logs[i], logs[i + 1]) - logLeast - LOG_TOLERANCE;
                if ((excess > 0 && excess + Math.log(doubt(i)) > 0) || mayHidePeak(i) || mayHidePeak(i + 1)) {
                    moreAt[count] = 0.5 * (at[i] + at[i + 1]);
                    moreLogs[count] = read.applyAsDouble(moreAt[count]);
                    count++;
                }
            }
        }
        if (logs[last] > Math.min(logs[last - 1], logThinTail)) {
            moreAt[count] = at[last] + span;
            moreLogs[count++] = read.applyAsDouble(at[last] + span);
        }
        at = Arrays.copyOf(moreAt, count);
        logs = Arrays.copyOf(moreLogs, count);
    }

    /** True for a point above both neighbours, and far above one, whose slopes could lead to a height that counts. */
    private boolean mayHidePeak(int i) {
        if (i == 0 || i == at.length - 1 || !(logs[i] >= logs[i - 1] && logs[i] >= logs[i + 1])) {
            return false;
        }
        double left = logs[i] - logs[i - 1];
        double right = logs[i] - logs[i + 1];
        double widths = (at[i + 1] - at[i]) / (at[i] - at[i - 1]);
        return Math.max(left, right) > 1 + ROUNDING * Math.abs(logs[i])
                && logs[i] + Math.max(left * widths, right / widths) > highest - NEGLIGIBLE;
    }

    /** How far the parabolas from either side differ in an interval; 1 if they cannot be trusted at all. */
    private double doubt(int i) {
        double left = bulge(i, i - 1);
        double right = bulge(i, i);
        boolean gentle = Math.abs(logs[i + 1] - logs[i]) < 2 && Math.abs(left) < 1 && Math.abs(right) < 1;
        return gentle ? Math.abs(left - right) / 4 : 1;
    }

    /** The parabola through three points from {@code first} is this times t·(1 − t) above the chord of interval i. */
    private double bulge(int i, int first) {
        int j = Math.max(0, Math.min(at.length - 3, first));
        double bend =
                (logs[j + 1] - logs[j]) / (at[j + 1] - at[j]) - (logs[j + 2] - logs[j + 1]) / (at[j + 2] - at[j + 1]);
        return bend / (at[j + 2] - at[j]) * (at[i + 1] - at[i]) * (at[i + 1] - at[i]);
    }

    /** The mass in the first part of an interval, by Gauss's three points, with the highest density as 1. */
    private double mass(int i, double part) {
        if (!(Math.min(logs[i], logs[i + 1]) > highest - 4 * NEGLIGIBLE)) {
            return 0;
        }
        double bulge = doubt(i) < 1 ? 0.5 * (bulge(i, i - 1) + bulge(i, i)) : 0;
        double sum = 0;
        for (int node = -1; node <= 1; node++) {
            double t = part * (0.5 + node * GAUSS_NODE);
            sum += (node == 0 ? 8 : 5) * Math.exp(logs[i] - highest + t * (logs[i + 1] - logs[i] + bulge * (1 - t)));
        }
        return sum / 18 * part * (at[i + 1] - at[i]);
    }

    @Override
    public double logIntegral() {
        return below[at.length - 1] > 0 ? highest + Math.log(below[at.length - 1]) : highest;
    }

    @Override
    public double cdf(double u) {
        int found = Arrays.binarySearch(at, u);
        int i = found >= 0 ? found : -found - 2;
        if (i < 0 || i == at.length - 1) {
            return i < 0 ? 0 : 1;
        }
        return (below[i] + mass(i, (u - at[i]) / (at[i + 1] - at[i]))) / below[at.length - 1];
    }

    @Override
    public List<Double> valleys() {
        List<Double> valleys = new ArrayList<>();
        double total = below[at.length - 1];
        int from = 0;
        for (int i = 1; i < at.length - 1; i++) {
            boolean partsMass = Math.min(below[i] - below[from], total - below[i]) > LEAST_MODE * total;
            if (partsMass
                    && logs[i] <= Math.min(logs[i - 1], logs[i + 1])
                    && logs[i] + VALLEY < Math.min(peak(from, i), peak(i, at.length))) {
                valleys.add(at[i]);
                from = i;
            }
        }
        return valleys;
    }

    private double peak(int from, int to) {
        return Arrays.stream(logs, from, to).max().orElseThrow();
    }
}
