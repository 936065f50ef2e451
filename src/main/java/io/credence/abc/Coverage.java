package io.credence.abc;

import io.credence.posterior.Estimate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** How often ABC's intervals held the parameters that made the data, over many simulated observations. */
public final class Coverage {
    private static final double FALSE_ALARM_RATE = 0.01;

    private final List<String> names;
    private final double[][] ranks;

    Coverage(List<String> names, double[][] ranks) {
        this.names = names;
        this.ranks = ranks;
    }

    /** The share of trials in which the central interval of this mass, such as 0.9, held the true value. */
    public Estimate of(String name, double mass) {
        if (!(mass >= 0 && mass <= 1)) {
            throw new IllegalArgumentException("mass is " + mass + ", but must be from 0 to 1. Write 90% as 0.9.");
        }
        double[] own = ranks(name);
        long held = Arrays.stream(own)
                .filter(rank -> Math.abs(rank - 0.5) <= mass / 2)
                .count();
        return Estimate.ofEvent((double) held / own.length, own.length);
    }

    /** For each trial, the share of the posterior below the true value. Honest posteriors make these uniform. */
    public double[] ranks(String name) {
        if (!names.contains(name)) {
            throw new IllegalArgumentException("There is no parameter " + name + ". The names start with "
                    + names.stream().limit(20).toList() + ".");
        }
        return ranks[names.indexOf(name)].clone();
    }

    /** The p-value of Neyman's smooth test that the ranks are uniform. It detects a wrong centre and a wrong width. */
    public double pValue(String name) {
        double[] own = ranks(name);
        double shift =
                Arrays.stream(own).map(rank -> Math.sqrt(12) * (rank - 0.5)).sum();
        double spread = Arrays.stream(own)
                .map(rank -> Math.sqrt(5) * (6 * rank * (rank - 1) + 1))
                .sum();
        return Math.exp(-(shift * shift + spread * spread) / own.length / 2); // chi-squared with 2 degrees of freedom
    }

    /** Whether no parameter fails its test. Exact posteriors fail about once in 100 checks, over all parameters. */
    public boolean isHonest() {
        return names.stream().allMatch(this::passes);
    }

    /** A line for each parameter. */
    @Override
    public String toString() {
        return names.stream()
                .map(name -> String.format(
                        Locale.ROOT,
                        "%s: 50%% intervals held %.0f%%, 90%% intervals held %.0f%%, p = %.2g%s",
                        name,
                        100 * of(name, 0.5).value(),
                        100 * of(name, 0.9).value(),
                        pValue(name),
                        passes(name) ? "" : " (not honest)"))
                .collect(Collectors.joining("\n"));
    }

    private boolean passes(String name) {
        return pValue(name) >= FALSE_ALARM_RATE / names.size();
    }
}
