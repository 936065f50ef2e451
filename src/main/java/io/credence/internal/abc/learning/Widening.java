package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * How far a learnt density must be widened for its intervals to hold the parameters of simulations that it has not
 * seen.
 *
 * @param power to which the density is raised: 1 leaves it as it is, and ¼ doubles its width
 * @param held the share of 90% intervals that then held the truth
 * @param isHonest false if no power would do
 */
public record Widening(double power, double held, boolean isHonest) {
    static final double STEP = 0.96;
    static final double LEAST_POWER = 0.02;
    private static final double TAIL = 0.05;

    /** In standard errors: how far all parameters together may fall short, and how far the worst of them. */
    private static final double SLACK = 1.5;

    private static final double SLACK_OF_EACH = 3;

    /** Where the data say little no power changes a rank, so a shortfall must pass this much more to be a fault. */
    private static final double SLACK_OF_FAULT = 2;

    /** @param misses for a power, the chance of a miss for each trial and, within that, each parameter */
    static Widening from(double highest, DoubleFunction<double[][]> misses) {
        Widening strict = from(highest, 0, misses);
        return strict.isHonest ? strict : from(highest, SLACK_OF_FAULT, misses);
    }

    private static Widening from(double highest, double slack, DoubleFunction<double[][]> misses) {
        for (double power = highest; ; power *= STEP) {
            double[][] table = misses.apply(power);
            double[] pooled = Arrays.stream(table).mapToDouble(Widening::mean).toArray();
            boolean isHonest = passes(pooled, SLACK + slack)
                    && Arrays.stream(Rows.transpose(table)).allMatch(own -> passes(own, SLACK_OF_EACH + slack));
            if (isHonest || power < LEAST_POWER) {
                return new Widening(power, 1 - mean(pooled), isHonest);
            }
        }
    }

    /**
     * The chance that a 90% interval misses a value whose rank lies evenly from {@code below} to {@code below + at}.
     */
    static double miss(double below, double at) {
        double width = Math.max(at, 1e-9);
        return Math.max(0, Math.min(1, (TAIL - below) / width))
                + Math.max(0, Math.min(1, (below + width - 1 + TAIL) / width));
    }

    private static boolean passes(double[] misses, double errors) {
        double variance = Math.min(Cloud.variance(misses), 2 * TAIL * (1 - 2 * TAIL));
        return mean(misses) <= 2 * TAIL + 1e-9 + errors * Math.sqrt(variance / misses.length);
    }

    private static double mean(double[] values) {
        return Reductions.sum(values) / values.length;
    }

    @Nullable
    String fault() {
        return isHonest
                ? null
                : String.format(
                        Locale.ROOT,
                        "What was learnt cannot be trusted: even at %.0f times their width, its 90%%"
                                + " intervals held only %.0f%% of the parameters of simulations that were held out."
                                + " Raise simulations(...), or give a few summaries.",
                        1 / Math.sqrt(power),
                        100 * held);
    }

    @Override
    public String toString() {
        return (power < 1 ? String.format(Locale.ROOT, "widened by %.0f%%, ", 100 / Math.sqrt(power) - 100) : "")
                + String.format(Locale.ROOT, "90%% intervals held %.0f%% on held-out simulations", 100 * held);
    }
}
