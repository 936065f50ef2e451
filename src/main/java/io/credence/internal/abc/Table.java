package io.credence.internal.abc;

import io.credence.expr.Functions;
import io.credence.expr.Vec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Simulations from the prior, stored whole: each run's "summaries" are its data sets, one after another.
 *
 * @param runs those that did not fail
 */
public record Table(List<Particle> runs, long simulations, long key) {
    private static final int BYTES_PER_RUN = 100;
    private static final double MOST_OF_HEAP = 0.6;

    /** The runner's comparison must be {@link Comparison#raw}. */
    public static Table simulate(Runner runner, long simulations, long seed) {
        int width =
                runner.experiment().size() + runner.experiment().comparison().observed().length;
        double bytes = simulations * (8.0 * width + BYTES_PER_RUN);
        if (bytes > MOST_OF_HEAP * Runtime.getRuntime().maxMemory() || simulations > Integer.MAX_VALUE - 8) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "A table of %,d simulations with %,d values each needs %,.0f MB, too much for this heap. Lower"
                            + " simulations(...), have the simulator return fewer values, or raise -Xmx.",
                    simulations,
                    width,
                    bytes / 1e6));
        }
        long key = Keys.of(seed, 0);
        Sieve all = new Sieve(key, 0, simulations, null, new Metric.Unmeasured(), Double.POSITIVE_INFINITY);
        return new Table(all.runOn(runner).particles(), simulations, key);
    }

    /** Every run that does not fail, summarised and measured as the experiment says, nearest first. */
    public List<Particle> measured(Experiment experiment) {
        Comparison comparison = experiment.comparison();
        Summariser summariser = new Summariser(comparison);
        double[][] data = newData(comparison);
        List<Particle> summarised = new ArrayList<>();
        for (Particle run : runs) {
            Elements.scatter(run.summaries(), data);
            if (summariser.summarise(data)) {
                summarised.add(new Particle(
                        run.index(), run.parameters(), summariser.values().clone(), 0, 0));
            }
        }
        return nearest(experiment, summarised, summarised.size());
    }

    /** The nearest to the experiment's observation of runs that are summarised already, and in their first order. */
    public List<Particle> nearest(Experiment experiment, List<Particle> summarised, int count) {
        if (summarised.isEmpty()) {
            return summarised;
        }
        int size = Calibration.pilotSize(experiment.comparison());
        List<Particle> pilot = summarised.stream().limit(size).toList();
        Metric metric = Calibration.fit(experiment, pilot, Keys.rng(key));
        return Particle.best(Particle.measured(summarised, metric.bind(experiment.comparison())), count, 0);
    }

    /** What rejection would have ended with, given these measured runs. */
    public Outcome outcome(List<Particle> measured, Goal goal) {
        List<Particle> kept = Particle.best(measured, goal.draws(), goal.threshold());
        return new Search(goal, key, null, new Metric.Declared(), simulations, simulations - measured.size(), kept)
                .outcome();
    }

    /** The comparison that takes one run's data as the observation. */
    public Comparison observing(Particle run, Comparison comparison) {
        int row = Collections.binarySearch(runs, run, Comparator.comparingLong(Particle::index));
        double[][] data = newData(comparison);
        Elements.scatter(runs.get(row).summaries(), data);
        Comparison changed = comparison;
        for (int k = 0; k < data.length; k++) {
            Vec observed = Functions.vec(data[k]);
            changed = changed.with(
                    comparison.sets().get(k).name(), set -> new DataSet(set.name(), observed, set.summaries()));
        }
        return changed;
    }

    private static double[][] newData(Comparison comparison) {
        return comparison.sets().stream().map(set -> new double[set.size()]).toArray(double[][]::new);
    }
}
