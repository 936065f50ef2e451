package io.credence.generated.wild;

import io.credence.mcmc.Mode;
import io.credence.mcmc.TemperedPosterior;
import io.credence.posterior.Estimate;
import io.credence.posterior.Loo;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Holds answers to the exact one. Each method gives what is wrong, if anything is. */
final class Judge {
    /** Chance exceeds this many standard errors once in 26 million, and a long soak compares some 100,000 times. */
    private static final double ERRORS = 5.5;

    /** A run this far off is repeated, since a bias that is small beside one run's error shows in several. */
    private static final double SUSPECT = 3;

    private static final int MOST_RUNS = 5;

    /** A mode of this weight must be visited. */
    private static final double MINOR_MODE = 0.01;

    /** How far below the highest point a climb may stop. */
    private static final double SHORT_OF_PEAK = 0.01;

    private final WildModel model;
    private final Exact exact;
    private final List<Region> regions;

    Judge(WildModel model, Exact exact) {
        this.model = model;
        this.exact = exact;
        this.regions = exact.regions();
    }

    /** {@code repeats} gives further runs, by their numbers from 1. */
    Optional<String> faultOfDraws(Posterior first, IntFunction<Posterior> repeats) {
        List<Posterior> runs = new ArrayList<>(List.of(first));
        double[] sums = new double[regions.size()];
        while (true) {
            Posterior run = runs.get(runs.size() - 1);
            for (int i = 0; i < sums.length; i++) {
                Region region = regions.get(i);
                Marginal draws = run.get(region.coordinate());
                if (region.isMode() && region.probability() >= MINOR_MODE && region.share(draws) == 0) {
                    return Optional.of("A mode was missed: " + compared(region, runs));
                }
                sums[i] += region.errors(draws);
            }
            int worst = IntStream.range(0, sums.length)
                    .boxed()
                    .max(Comparator.comparingDouble(i -> Math.abs(sums[i])))
                    .orElseThrow();
            double errors = Math.abs(sums[worst]) / Math.sqrt(runs.size());
            if (!(errors <= ERRORS)) {
                return Optional.of(format("Off by %.1f errors: %s", errors, compared(regions.get(worst), runs)));
            }
            if (errors < SUSPECT || runs.size() == MOST_RUNS) {
                return first instanceof TemperedPosterior tempered ? faultOf(tempered.logEvidence()) : Optional.empty();
            }
            runs.add(repeats.apply(runs.size()));
        }
    }

    private static String compared(Region region, List<Posterior> runs) {
        List<String> shares = runs.stream()
                .map(run -> format("%.4f", region.share(run.get(region.coordinate()))))
                .toList();
        return format("%s is %.4f, but runs gave %s.", region, region.probability(), shares);
    }

    private Optional<String> faultOf(Estimate logEvidence) {
        return Math.abs(logEvidence.value() - exact.logEvidence()) <= ERRORS * logEvidence.standardError() + Exact.ERROR
                ? Optional.empty()
                : Optional.of(format(
                        "The log evidence is %.3f, but the run gave %.3f ± %.3f.",
                        exact.logEvidence(), logEvidence.value(), logEvidence.standardError()));
    }

    /** Of a mode on the unconstrained scale. */
    Optional<String> faultOf(Mode mode) {
        double[] point = model.unknowns().stream()
                .mapToDouble(unknown -> mode.get(unknown.coordinate().expr()))
                .toArray();
        double height = model.logDensity(point);
        return height > exact.highest() - SHORT_OF_PEAK && Math.abs(height - mode.logDensity()) < SHORT_OF_PEAK
                ? Optional.empty()
                : Optional.of(format(
                        "The log density reaches %.3f, but is %.3f at the mode %s, which claims %.3f.",
                        exact.highest(), height, Arrays.toString(point), mode.logDensity()));
    }

    /**
     * Of a result that claims to be reliable, in its first and last rows and its least sure one. The error is that of
     * importance sampling from n draws, but at most the n^(k − 1) that the limit on Pareto's k stands for.
     */
    Optional<String> faultOf(Loo loo, Rows data, Posterior posterior) {
        double effective = model.unknowns().stream()
                .mapToDouble(unknown ->
                        Region.effective(posterior.get(unknown.coordinate().expr())))
                .min()
                .orElseThrow();
        double[] k = loo.paretoK();
        int leastSure = IntStream.range(0, k.length)
                .boxed()
                .max(Comparator.comparingDouble(row -> k[row]))
                .orElseThrow();
        for (int row : IntStream.of(0, k.length - 1, leastSure).distinct().toArray()) {
            double right = exact.leaveOneOut(data, row);
            double found = loo.pointwise()[row];
            double gap = Math.abs(found - right) / ERRORS;
            boolean close = gap <= Math.sqrt(1 / effective)
                    || (gap <= Math.pow(effective, loo.paretoLimit() - 1)
                            && gap <= Math.sqrt(exact.ratioVariance(data, row) / effective));
            if (!close) {
                return Optional.of(format(
                        "Left out, %s[%d] has a log probability of %.2f, but loo() gave %.2f with a k of %.2f.",
                        data.name(), row, right, found, k[row]));
            }
        }
        return Optional.empty();
    }

    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
