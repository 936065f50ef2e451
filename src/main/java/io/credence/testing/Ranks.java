package io.credence.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoublePredicate;

/**
 * The result of a {@link Calibration}. The empirical CDF of each quantity's ranks must stay inside binomial bands that
 * hold jointly, and so must the coverage of its central intervals.
 */
public final class Ranks {
    private static final int STEPS = 20;
    private static final double MOST_DISTRUSTED = 0.05;
    private static final int MOST_SHOWN = 10;

    record Simulation(Map<String, Double> ranks, Optional<String> fault) {}

    private record Departure(double probability, String description) {}

    private final Map<String, double[]> ranks = new LinkedHashMap<>();
    private final List<String> distrusted;
    private final List<String> faults = new ArrayList<>();
    private final int simulations;
    private final long seed;

    Ranks(List<Simulation> results, FalseAlarms alarms, long seed) {
        this.simulations = results.size();
        this.seed = seed;
        this.distrusted =
                results.stream().flatMap(result -> result.fault().stream()).toList();
        for (String name : results.get(0).ranks().keySet()) {
            ranks.put(
                    name,
                    results.stream()
                            .mapToDouble(result -> result.ranks().getOrDefault(name, Double.NaN))
                            .toArray());
        }
        FalseAlarms each = alarms.sharedBy(ranks.size() * 2 * (STEPS - 1));
        ranks.forEach((name, values) -> {
            Departure worst = worstDeparture(values);
            if (each.rejects(worst.probability())) {
                faults.add("For " + name + ", " + worst.description());
            }
        });
    }

    /** The quantities tested: every element of the model's, and the log likelihood of each data set. */
    public List<String> names() {
        return List.copyOf(ranks.keySet());
    }

    /** For each simulation, the share of a quantity's posterior that lay below its true value. */
    public double[] of(String name) {
        double[] values = ranks.get(name);
        if (values == null) {
            throw new IllegalArgumentException("There is no quantity " + name + ". The names start with "
                    + ranks.keySet().stream().limit(MOST_SHOWN).toList() + ".");
        }
        return values.clone();
    }

    /** How many fits the sampler distrusted. Their draws are ranked too, since leaving them out would bias the rest. */
    public int distrustedFits() {
        return distrusted.size();
    }

    /** Whether all ranks are uniform within chance, and at most 5% of the fits were distrusted. */
    public boolean isCalibrated() {
        return faults.isEmpty() && distrusted.size() <= MOST_DISTRUSTED * simulations;
    }

    /** The verdict, with each quantity that failed and how. */
    @Override
    public String toString() {
        List<String> lines = new ArrayList<>();
        lines.add("Calibration " + (isCalibrated() ? "passed" : "failed") + ": " + (ranks.size() - faults.size())
                + " of " + ranks.size() + " quantities have uniform ranks over " + simulations
                + " simulations. The seed was " + seed + ".");
        lines.addAll(faults.subList(0, Math.min(MOST_SHOWN, faults.size())));
        if (!distrusted.isEmpty()) {
            lines.add("The sampler distrusted " + distrusted.size() + " fits. The first: " + distrusted.get(0));
        }
        return String.join("\n", lines);
    }

    private static Departure worstDeparture(double[] ranks) {
        List<Departure> all = new ArrayList<>();
        for (int step = 1; step < STEPS; step++) {
            double p = (double) step / STEPS;
            all.add(departure(ranks, rank -> rank <= p, p, "below the %d%% quantile", "too high", "too low"));
            all.add(departure(
                    ranks,
                    rank -> Math.abs(2 * rank - 1) <= p,
                    p,
                    "in the central %d%% interval",
                    "too wide",
                    "too narrow, or misplaced"));
        }
        return Collections.min(all, Comparator.comparingDouble(Departure::probability));
    }

    private static Departure departure(
            double[] ranks, DoublePredicate event, double p, String where, String ifOften, String ifSeldom) {
        int n = ranks.length;
        double count = (double) Arrays.stream(ranks).filter(event).count();
        return new Departure(
                Math.min(FalseAlarms.atLeast(count, n, p), FalseAlarms.atMost(count, n, p)),
                "the true value lay " + String.format(Locale.ROOT, where, Math.round(100 * p)) + " in "
                        + Math.round(100 * count / n) + "% of the fits: the posterior is "
                        + (count > n * p ? ifOften : ifSeldom) + ".");
    }
}
