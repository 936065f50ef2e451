package io.credence.internal.abc.engine;

import io.credence.internal.abc.fit.Cloud;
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
import org.jspecify.annotations.Nullable;

/** What to tell a user whose run cannot be trusted. */
public final class Faults {
    private static final int NEAREST_SHOWN = 5;
    private static final int FEWEST_TO_JUDGE_RANGE = 20;
    private static final int FEWEST_TO_JUDGE_CONSTANT = 100;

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

    /** Null unless some observed summary lies beyond the nearest simulations by more than their whole range. */
    public static @Nullable String unreachable(Comparison comparison, List<Particle> particles) {
        double[][] summaries = Particle.summaries(particles);
        for (int j = 0; j < comparison.observed().length && summaries.length >= FEWEST_TO_JUDGE_RANGE; j++) {
            double observed = comparison.observed()[j];
            DoubleSummaryStatistics range =
                    Arrays.stream(Cloud.column(summaries, j)).summaryStatistics();
            double gap = Math.max(range.getMin() - observed, observed - range.getMax());
            double width = range.getMax() - range.getMin();
            if (gap > width + 1e-9 * Math.abs(observed)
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
