package io.credence.testing;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Quantiles;
import io.credence.internal.run.Counts;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Simulation-based calibration (Talts et al. 2018; Modrák et al. 2023). Parameters are drawn from the prior, data from
 * them, and the model is fitted to those data, many times. If the simulator, the likelihood and the sampler agree, the
 * rank of each true value among its posterior draws is uniform. Immutable: each setting returns a new check.
 */
public final class Calibration {
    private static final int FEWEST_SIMULATIONS = 50;

    private final Rehearsal rehearsal;
    private final int simulations;
    private final FalseAlarms alarms;
    private final @Nullable Long seed;
    private final int threads;

    private Calibration(Rehearsal rehearsal, int simulations, FalseAlarms alarms, @Nullable Long seed, int threads) {
        this.rehearsal = rehearsal;
        this.simulations = simulations;
        this.alarms = alarms;
        this.seed = seed;
        this.threads = threads;
    }

    /** A check of this model under this sampler. The priors must be proper; the data give only the sizes. */
    public static Calibration of(Model model, Sampler sampler) {
        return new Calibration(
                Rehearsal.of(model, sampler.threads(1)),
                200,
                new FalseAlarms(0.001),
                null,
                Runtime.getRuntime().availableProcessors());
    }

    /** Makes the named data with your own code, so that a likelihood which disagrees with it can be caught. */
    public Calibration simulator(String name, Simulator simulator) {
        return new Calibration(rehearsal.withSimulator(name, simulator), simulations, alarms, seed, threads);
    }

    /** Fits this many data sets; by default 200. Four times as many reveal a fault half as large. */
    public Calibration simulations(int count) {
        if (count < FEWEST_SIMULATIONS) {
            throw new IllegalArgumentException(
                    "simulations is " + count + ", too few to tell. Use at least " + FEWEST_SIMULATIONS + ".");
        }
        return new Calibration(rehearsal, count, alarms, seed, threads);
    }

    /** Lets a sound model fail with this probability, over all its quantities; by default 0.001. */
    public Calibration falseAlarmRate(double rate) {
        return new Calibration(rehearsal, simulations, new FalseAlarms(rate), seed, threads);
    }

    /** Fixes the result, whatever the number of threads. Without a seed each run picks its own, and reports it. */
    public Calibration seed(long value) {
        return new Calibration(rehearsal, simulations, alarms, value, threads);
    }

    /** Runs at most this many fits at once; by default, one on each core. */
    public Calibration threads(int count) {
        return new Calibration(rehearsal, simulations, alarms, seed, Counts.atLeast(1, "threads", count));
    }

    /**
     * Runs the simulations, and returns their ranks.
     *
     * @throws AssertionError if the ranks are not uniform, or the sampler distrusted more than 5% of its fits
     */
    public Ranks check() {
        Ranks ranks = run();
        if (!ranks.isCalibrated()) {
            throw new AssertionError(ranks.toString());
        }
        return ranks;
    }

    /** Runs the simulations, and returns their ranks whatever they show. */
    public Ranks run() {
        long key = Seeds.orFresh(seed);
        Ranks.Simulation[] results = new Ranks.Simulation[simulations];
        try (Workers workers = new Workers(threads)) {
            workers.forEach(simulations, i -> results[i] = simulate(key, i));
        }
        return new Ranks(List.of(results), alarms, key);
    }

    private Ranks.Simulation simulate(long key, int index) {
        Rng rng = Rng.of(key, index);
        try {
            Rehearsal.Refit fit = rehearsal.run(rng);
            Map<String, Double> ranks = new LinkedHashMap<>();
            for (Rehearsal.Finding finding : fit.findings()) {
                ranks.put(
                        finding.name(),
                        Quantiles.rank(finding.truth(), finding.draws().draws(), rng));
            }
            return new Ranks.Simulation(ranks, fit.fault());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "In simulation " + index + " with seed " + key + ": " + e.getMessage(), e);
        }
    }
}
