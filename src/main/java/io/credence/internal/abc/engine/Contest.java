package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.distance.MetricFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.Sieve;
import io.credence.internal.run.Meter;
import io.credence.model.Distances;
import io.credence.posterior.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rejection over several models between two waves. Each gets the same number of simulations, and all compete for the
 * same draws under one distance, so a model's share of the draws estimates its share of the evidence.
 */
public record Contest(Goal goal, Metric metric, List<Search> searches, long pilotSimulations) {
    public static Contest start(Goal goal, long seed, List<? extends Runner> runners) {
        Experiment first = runners.get(0).experiment();
        for (Runner runner : runners) {
            requireComparable(first.comparison(), runner.experiment().comparison());
        }
        int models = runners.size();
        long each = goal.budget() / models;
        long pilotEach = Math.min(each / 10, MetricFit.pilotSize(first.comparison()) / models);
        List<Particle> pilot = new ArrayList<>();
        List<Search> searches = new ArrayList<>();
        for (int k = 0; k < models; k++) {
            Sieve all = Sieve.keepingAll(Keys.of(seed, -1L - k), 0, pilotEach, null);
            pilot.addAll(all.runOn(runners.get(k)).particles());
            searches.add(Search.start(goal.withBudget(each - pilotEach), Keys.of(seed, k), null, null));
        }
        if (pilot.isEmpty() && MetricFit.pilotSize(first.comparison()) > 0) {
            throw new IllegalArgumentException(
                    "No pilot simulation succeeded, so the distance cannot be fitted. Check the"
                            + " simulators, or raise simulations(...).");
        }
        return new Contest(goal, MetricFit.of(first, pilot, Keys.rng(seed)), searches, pilotEach * models);
    }

    private static void requireComparable(Comparison first, Comparison other) {
        if (!Arrays.equals(first.observed(), other.observed())) {
            throw new IllegalArgumentException("The models' observed summaries differ, so their distances cannot be"
                    + " compared. Give every model the same data and the same summaries, in the same order.");
        }
        if (!first.distance().equals(other.distance()) || first.distance().equals(Distances.learnt())) {
            throw new IllegalArgumentException("Models are compared under one distance. Give them all the same Distance"
                    + " object, and not Distances.learnt(), which belongs to one model's parameters.");
        }
    }

    /** The draws of all models together. A particle's index, modulo the number of models, tells whose it is. */
    public Outcome finish(List<? extends Runner> runners, Meter meter) {
        Contest contest = this;
        while (true) {
            Progress progress = contest.pooled().progress();
            meter.expect(progress.phase(), progress.done(), progress.done() + progress.left());
            if (contest.isDone()) {
                return contest.pooled().outcome();
            }
            contest = contest.next(runners);
        }
    }

    private boolean isDone() {
        return pooled().isDone()
                || searches.get(0).simulations() >= searches.get(0).goal().budget();
    }

    private Contest next(List<? extends Runner> runners) {
        long wave = Search.waveSize(
                goal.draws(), pooled().accepted(), searches.get(0).simulations());
        List<Search> further = IntStream.range(0, searches.size())
                .mapToObj(k -> searches.get(k).advance(runners.get(k), metric, wave))
                .toList();
        return new Contest(goal, metric, further, pilotSimulations);
    }

    private Search pooled() {
        List<Particle> all = new ArrayList<>();
        for (int k = 0; k < searches.size(); k++) {
            for (Particle one : searches.get(k).kept()) {
                all.add(new Particle(
                        one.index() * searches.size() + k, one.parameters(), one.summaries(), one.distance(), 0));
            }
        }
        return new Search(
                goal,
                0,
                null,
                metric,
                pilotSimulations
                        + searches.stream().mapToLong(Search::simulations).sum(),
                searches.stream().mapToLong(Search::failures).sum(),
                Particle.best(all, goal.draws(), goal.threshold()));
    }
}
