package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.distance.MetricFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Rerun;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.run.Meter;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.posterior.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rejection over several models between two waves. Each gets the same number of simulations, and all compete for the
 * same draws under one distance, so a model's share of the draws estimates its share of the evidence.
 */
public record Contest(Goal goal, Metric metric, List<Search> searches, long pilotSimulations) {
    /** The draws of all models together. A particle's index, modulo the number of models, tells whose it is. */
    public static Outcome run(Goal goal, long seed, List<? extends Runner> runners, Meter meter) {
        Comparison comparison = runners.get(0).experiment().comparison();
        if (!goal.isOpen()) {
            return start(goal, seed, runners, null)
                    .finish(runners, meter, 0, goal.draws())
                    .outcome();
        }
        Schedule schedule =
                Schedule.start(goal, comparison, Refinement.REJECTION_RUNS_PER_DRAW * goal.draws(), goal.budget());
        Metric metric = null;
        while (true) {
            long key = Keys.of(seed, schedule.turn().number());
            Search round = start(schedule.aim(comparison), key, runners, metric)
                    .finish(runners, meter, schedule.spent(), goal.draws());
            Review review = Review.of(
                    round,
                    goal.draws(),
                    comparison,
                    particle -> indicators(particle, runners.size()),
                    (particles, pass) -> rerun(particles, Keys.of(key, Long.MIN_VALUE + pass), runners));
            schedule = schedule.next(round, review, comparison);
            Outcome result = schedule.result();
            if (result != null) {
                return result;
            }
            metric = review == null ? null : review.focused();
        }
    }

    private static double[] indicators(Particle particle, int models) {
        double[] indicators = new double[models];
        indicators[(int) (particle.index() % models)] = 1;
        return indicators;
    }

    /** Each particle is run again by its own model. */
    private static Rejection.Accepted rerun(List<Particle> particles, long key, List<? extends Runner> runners) {
        List<Particle> runs = new ArrayList<>();
        for (int k = 0; k < runners.size(); k++) {
            int model = k;
            List<Integer> places = IntStream.range(0, particles.size())
                    .filter(i -> particles.get(i).index() % runners.size() == model)
                    .boxed()
                    .toList();
            Rerun.of(places.stream().map(particles::get).toList(), Keys.of(key, k), runners.get(k))
                    .particles()
                    .forEach(run -> runs.add(run.numbered(places.get((int) run.index()))));
        }
        return new Rejection.Accepted(runs, particles.size(), particles.size() - runs.size());
    }

    /** Fits a metric, unless it is given one. */
    private static Contest start(Goal goal, long seed, List<? extends Runner> runners, @Nullable Metric metric) {
        Experiment first = runners.get(0).experiment();
        int models = runners.size();
        long each = goal.budget() / models;
        long pilotEach = metric != null ? 0 : Math.min(each / 10, MetricFit.pilotSize(first.comparison()) / models);
        List<Particle> pilot = new ArrayList<>();
        List<Search> searches = new ArrayList<>();
        for (int k = 0; k < models; k++) {
            Rejection all = Rejection.keepingAll(Keys.of(seed, -1L - k), 0, pilotEach, null);
            pilot.addAll(all.runOn(runners.get(k)).particles());
            searches.add(Search.start(goal.withBudget(each - pilotEach), Keys.of(seed, k), null, null));
        }
        if (metric == null && pilot.isEmpty() && MetricFit.pilotSize(first.comparison()) > 0) {
            throw new IllegalArgumentException(
                    "No pilot simulation succeeded, so the distance cannot be fitted. Check the"
                            + " simulators, or raise simulations(...).");
        }
        return new Contest(
                goal,
                metric != null ? metric : MetricFit.of(first, pilot, Keys.rng(seed)),
                searches,
                pilotEach * models);
    }

    /** The models under one comparison, which may use what their likelihoods show. */
    public static List<Experiment> entrants(List<Model> models, boolean inferring) {
        List<Experiment> written = models.stream().map(Experiment::of).toList();
        Comparison first = written.get(0).comparison();
        written.forEach(one -> requireComparable(first, one.comparison()));
        if (!inferring) {
            return written;
        }
        List<Experiment> inferred = written.stream()
                .map(one -> one.with(one.comparison().inferredFrom(models)))
                .toList();
        // Models that leave different data sets without a summary are comparable only as written.
        double[] observed = inferred.get(0).comparison().observed();
        return inferred.stream().allMatch(one -> Arrays.equals(one.comparison().observed(), observed))
                ? inferred
                : written;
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

    /** Ends early once this many particles are within the threshold. */
    private Search finish(List<? extends Runner> runners, Meter meter, long spent, int enough) {
        Contest contest = this;
        while (true) {
            Search pooled = contest.pooled();
            Progress progress = pooled.progress();
            meter.expect(progress.phase(), spent + progress.done(), spent + progress.done() + progress.left());
            if (contest.isDone() || pooled.accepted() >= enough) {
                return pooled;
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
                all.add(one.numbered(one.index() * searches.size() + k));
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
