package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Focus;
import io.credence.internal.abc.distance.Frame;
import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Blur;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Particle;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What to tell a user whose run cannot be trusted. */
public final class Faults {
    private static final int NEAREST_SHOWN = 5;
    private static final int FEWEST_TO_JUDGE_RANGE = 20;
    private static final int FEWEST_TO_JUDGE_CONSTANT = 100;
    private static final int MOST_IN_COMBINATION = 200;
    private static final double ROUNDING = 1e-9;
    /** Of summaries in units of their largest miss, so that a tie that holds but for rounding is no fault. */
    private static final double LEAST_VARIANCE = 1e-8;
    /** A point that is a whole range beyond the edge is three half-ranges from the centre. */
    private static final double BEYOND_WHOLE_RANGE = 3;

    private Faults() {}

    static String tooFewRuns(long simulations, long failures, int draws) {
        return String.format(
                Locale.ROOT,
                "%,d of %,d simulations failed, which leaves fewer than the %,d draws asked for. A run fails when it"
                        + " gives NaN, leaves part of its output unwritten, or has a summary or distance that is not"
                        + " finite. Check the simulator and the priors, or raise simulations(...).",
                failures,
                simulations,
                draws);
    }

    static String unmetThreshold(Goal goal, List<Particle> nearest, long simulations, long failures) {
        double[] distances =
                nearest.stream().mapToDouble(Particle::distance).sorted().toArray();
        int accepted = Search.countWithin(nearest, goal.threshold());
        String shown = Arrays.stream(distances)
                .limit(NEAREST_SHOWN)
                .mapToObj(Faults::roundedUp)
                .collect(Collectors.joining(", "));
        return String.format(
                Locale.ROOT,
                "Only %,d of %,d simulations (%,d failed) came within the threshold %s, an acceptance rate of %.2g,"
                        + " but %,d draws were asked for. The nearest distances were %s. A threshold of %s would work."
                        + " Or raise simulations(...), use fewer summaries, or try Abc.smc().",
                accepted,
                simulations,
                failures,
                goal.threshold(),
                (double) accepted / simulations,
                goal.draws(),
                shown,
                roundedUp(distances[distances.length - 1]));
    }

    static String collapse(int round, double effective, int draws) {
        return String.format(
                Locale.ROOT,
                "The population collapsed in round %d: its %,d particles are worth %.1f independent draws. The last"
                        + " sound population comes with this error. Raise draws(...), loosen the threshold, or use"
                        + " fewer parameters.",
                round,
                draws,
                effective);
    }

    static String uneven(Outcome drawn) {
        return String.format(
                Locale.ROOT,
                "The population collapsed: its %,d particles are worth %.1f independent draws, and further rounds did"
                        + " not even out their weights. Raise draws(...), or use fewer parameters.",
                drawn.particles().size(),
                drawn.effectiveDraws());
    }

    static String blurred(Blur blur, Outcome outcome, Comparison comparison) {
        String effect = blur.seen() > Math.min(1, blur.resolution())
                ? String.format(
                        Locale.ROOT, "moves or widens the posterior by %.2g standard deviations or more", blur.seen())
                : "is too wide to tell what a closer match would give";
        String advice = Focus.isRaw(comparison)
                ? "Raw values are hard to match, and the nearest are those with the least noise. Give a few summaries"
                        + " with summary(...), or declare exchangeable(...) if their order says nothing."
                : "Use Abc.smc() in place of another engine, fewer summaries, or narrower priors.";
        return String.format(
                Locale.ROOT,
                "The tolerance still matters: after %,d simulations it %s, and the default budget cannot cure that. %s"
                        + " To accept an approximation, set simulations(...) or threshold(...).",
                outcome.simulations(),
                effect,
                advice);
    }

    /**
     * Null unless the observation lies beyond the nearest simulations by more than their whole range.
     *
     * @param jointly whether to look at combinations of the summaries too
     */
    public static @Nullable String unreachable(Comparison comparison, List<Particle> particles, boolean jointly) {
        double[][] summaries = Particle.summaries(particles);
        String alone = unreachableSummary(comparison, summaries);
        return alone != null || !jointly ? alone : unreachableCombination(comparison.observed(), summaries);
    }

    /**
     * The same test in every direction at once, by Mahalanobis distance. Half of the simulations give the covariance,
     * so that the others are as new to it as the observation is.
     */
    private static @Nullable String unreachableCombination(double[] observed, double[][] summaries) {
        int half = summaries.length / 2;
        if (observed.length < 2
                || observed.length > MOST_IN_COMBINATION
                || half < Math.max(FEWEST_TO_JUDGE_CONSTANT / 2, 2 * observed.length)) {
            return null;
        }
        Frame frame = new Frame(
                IntStream.range(0, observed.length)
                        .mapToDouble(j -> Arrays.stream(summaries)
                                .mapToDouble(row -> Math.abs(row[j] - observed[j]))
                                .reduce(ROUNDING * Math.abs(observed[j]) + Double.MIN_NORMAL, Math::max))
                        .toArray(),
                null);
        double[][] points = Arrays.stream(summaries)
                .map(row -> frame.place(row, observed, new double[observed.length]))
                .toArray(double[][]::new);
        double[][] fitted =
                IntStream.range(0, half).mapToObj(i -> points[2 * i]).toArray(double[][]::new);
        double[] floor = new double[observed.length];
        Arrays.fill(floor, LEAST_VARIANCE);
        FittedNormal cloud = FittedNormal.fit(fitted, Weights.equal(half), floor);
        double[] scratch = new double[observed.length];
        double reach = Arrays.stream(points)
                .mapToDouble(point -> cloud.squaredDistance(point, scratch))
                .reduce(1, Math::max);
        double times = Math.sqrt(cloud.squaredDistance(new double[observed.length], scratch) / reach);
        return times <= BEYOND_WHOLE_RANGE
                ? null
                : String.format(
                        Locale.ROOT,
                        "The observation lies outside what the model simulates: each summary is possible, but together"
                                + " they lie %.3g times as far out as any of the nearest %,d simulations. Check the"
                                + " simulator for a tie between its outputs, or noise that it leaves out.",
                        times,
                        summaries.length);
    }

    private static @Nullable String unreachableSummary(Comparison comparison, double[][] summaries) {
        for (int j = 0; j < comparison.observed().length && summaries.length >= FEWEST_TO_JUDGE_RANGE; j++) {
            double observed = comparison.observed()[j];
            DoubleSummaryStatistics range =
                    Arrays.stream(Cloud.column(summaries, j)).summaryStatistics();
            double gap = Math.max(range.getMin() - observed, observed - range.getMax());
            double width = range.getMax() - range.getMin();
            if (gap > width + ROUNDING * Math.abs(observed)
                    && (width > 0 || summaries.length >= FEWEST_TO_JUDGE_CONSTANT)) {
                return String.format(
                        Locale.ROOT,
                        "The observation lies outside what the model simulates: %s is %.6g, but the nearest %,d"
                                + " simulations gave %.6g to %.6g. Widen the priors, or check the simulator and the"
                                + " data's units.",
                        comparison.describe(j),
                        observed,
                        summaries.length,
                        range.getMin(),
                        range.getMax());
            }
        }
        return null;
    }

    private static String roundedUp(double distance) {
        return BigDecimal.valueOf(distance)
                .round(new MathContext(3, RoundingMode.UP))
                .toString();
    }
}
