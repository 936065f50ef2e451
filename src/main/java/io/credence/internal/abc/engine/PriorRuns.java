package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.distance.MetricFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.DataSet;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Summariser;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Simulations from the prior, stored whole: each run's "summaries" are its data sets, one after another.
 *
 * @param runs those that did not fail
 */
public record PriorRuns(List<Particle> runs, long simulations, long key) {

    /** A table's one wave of simulations, before or after. */
    public record Filling(Rejection all, Rejection.@Nullable Accepted accepted) implements AbcStage {
        @Override
        public boolean isDone() {
            return accepted != null;
        }

        @Override
        public Filling next(Runner runner, Workers workers) {
            return new Filling(all, all.runOn(runner));
        }

        @Override
        public Outcome outcome() {
            Rejection.Accepted runs = Objects.requireNonNull(accepted);
            return new Outcome(runs.particles(), 1, all.cutoff(), all.to(), runs.failures(), null);
        }

        @Override
        public Optional<Outcome> soFar() {
            return Optional.empty();
        }

        @Override
        public Progress progress() {
            long done = isDone() ? all.to() : 0;
            return new Progress("simulating", done, all.to() - done);
        }
    }

    /** The run that keeps every simulation. For a table, the experiment's comparison must be raw. */
    public static Filling start(Experiment experiment, long simulations, long seed) {
        requireRoom(experiment, simulations, 1);
        return new Filling(Rejection.keepingAll(Keys.of(seed, 0), 0, simulations, null), null);
    }

    /** Refuses more simulations than the heap can hold this many copies of. */
    static void requireRoom(Experiment experiment, long simulations, int copies) {
        long width = experiment.size() + (long) experiment.comparison().observed().length;
        Particle.requireRoom(
                simulations, copies * width, "Lower simulations(...), have the simulator return fewer values");
    }

    /** The table that such a run ended with. */
    public static PriorRuns of(Outcome outcome, long seed) {
        return new PriorRuns(outcome.particles(), outcome.simulations(), Keys.of(seed, 0));
    }

    /** Every run that does not fail, summarised and measured as the experiment says, nearest first. */
    public List<Particle> measured(Experiment experiment) {
        Comparison comparison = experiment.comparison();
        double[] data =
                new double[comparison.sets().stream().mapToInt(DataSet::size).sum()];
        Summariser summariser = new Summariser(comparison, data);
        List<Particle> summarised = new ArrayList<>();
        for (Particle run : runs) {
            Summariser.copy(run.summaries(), data);
            if (summariser.summarise()) {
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
        int size = MetricFit.pilotSize(experiment.comparison());
        List<Particle> pilot = summarised.stream().limit(size).toList();
        Metric metric = MetricFit.of(experiment, pilot, Keys.rng(key));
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
        return comparison.observing(runs.get(row).summaries());
    }
}
