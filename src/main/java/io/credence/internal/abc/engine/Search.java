package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.distance.MetricFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rejection sampling between two waves of simulations. Waves grow with the work done so far, so each brings a few times
 * {@code draws} particles at most, and their sizes never depend on the number of threads.
 *
 * @param proposal null for the prior
 * @param metric null until it has been fitted
 * @param kept the best particles so far, best first
 */
public record Search(
        Goal goal,
        long key,
        @Nullable ImportanceProposal proposal,
        @Nullable Metric metric,
        long simulations,
        long failures,
        List<Particle> kept)
        implements AbcStage {
    private static final long SMALLEST_WAVE = 64;
    private static final long LARGEST_WAVE = 1 << 24;
    private static final int FEWEST_TO_FIT = 20;

    /** Rejection from the prior. */
    public static Search start(Goal goal, long seed) {
        return start(goal, Keys.of(seed, 0), null, null);
    }

    static Search start(Goal goal, long key, @Nullable ImportanceProposal proposal, @Nullable Metric metric) {
        return new Search(goal, key, proposal, metric, 0, 0, List.of());
    }

    @Override
    public boolean isDone() {
        return simulations >= goal.budget() || isMet() || isHopeless();
    }

    @Override
    public Search next(Runner runner, Workers workers) {
        return metric == null ? calibrate(runner) : advance(runner, metric, waveSize());
    }

    @Override
    public Optional<Outcome> soFar() {
        return metric == null || kept.isEmpty() ? Optional.empty() : Optional.of(outcome());
    }

    @Override
    public Progress progress() {
        double needed =
                goal.hasThreshold() ? (simulations + 1.0) * goal.draws() / Math.max(1, accepted()) : goal.budget();
        return new Progress("simulating", simulations, (long) Math.min((double) goal.budget(), needed) - simulations);
    }

    @Override
    public Outcome outcome() {
        boolean metThreshold = goal.hasThreshold() && isMet();
        return new Outcome(kept, 1, metThreshold ? goal.threshold() : farthest(), simulations, failures, fault());
    }

    /** The same search, with another end. It may keep no more particles than before. */
    Search aimingAt(Goal other) {
        return new Search(
                other,
                key,
                proposal,
                metric,
                simulations,
                failures,
                kept.subList(0, Math.min(kept.size(), other.draws())));
    }

    Search narrowed(int draws) {
        return aimingAt(goal.withDraws(draws));
    }

    Search advance(Runner runner, Metric measure, long wave) {
        double cutoff = kept.size() < goal.draws() ? Double.POSITIVE_INFINITY : farthest();
        Rejection.Accepted accepted =
                new Rejection(key, simulations, waveEnd(wave), proposal, measure, cutoff).runOn(runner);
        List<Particle> all = new ArrayList<>(kept);
        all.addAll(accepted.particles());
        return new Search(
                goal,
                key,
                proposal,
                measure,
                waveEnd(wave),
                failures + accepted.failures(),
                Particle.best(all, goal.draws(), goal.threshold()));
    }

    /** Keeps every run until there are enough to fit the distance. They then compete like any others. */
    private Search calibrate(Runner runner) {
        Comparison comparison = runner.experiment().comparison();
        int size = MetricFit.pilotSize(comparison);
        if (size == 0) {
            return new Search(goal, key, proposal, new Metric.Declared(), 0, 0, List.of());
        }
        long wave = Math.min(LARGEST_WAVE, Math.max(size, simulations));
        Rejection.Accepted accepted =
                Rejection.keepingAll(key, simulations, waveEnd(wave), proposal).runOn(runner);
        List<Particle> pilot = new ArrayList<>(kept);
        pilot.addAll(accepted.particles());
        long done = waveEnd(wave);
        if (pilot.isEmpty() || (pilot.size() < FEWEST_TO_FIT && done < goal.budget())) {
            return new Search(goal, key, proposal, null, done, done - pilot.size(), pilot);
        }
        Metric fitted = MetricFit.of(runner.experiment(), pilot, Keys.rng(key));
        List<Particle> measured = Particle.measured(pilot, fitted.bind(comparison));
        return new Search(
                goal,
                key,
                proposal,
                fitted,
                done,
                done - measured.size(),
                Particle.best(measured, goal.draws(), goal.threshold()));
    }

    private long waveEnd(long wave) {
        return Math.min(goal.budget(), simulations + wave);
    }

    private long waveSize() {
        return waveSize(goal.draws(), accepted(), simulations);
    }

    /** Enough to finish at the present acceptance rate, within the limits on growth. */
    static long waveSize(int draws, int accepted, long simulations) {
        double needed = simulations == 0 ? draws : Math.min(3.0, (double) (draws - accepted) / accepted) * simulations;
        return Math.min(LARGEST_WAVE, Math.max(SMALLEST_WAVE, (long) needed));
    }

    int accepted() {
        return metric == null ? 0 : countWithin(kept, goal.threshold());
    }

    static int countWithin(List<Particle> particles, double threshold) {
        return (int) particles.stream()
                .filter(particle -> particle.distance() <= threshold)
                .count();
    }

    boolean isMet() {
        return accepted() == goal.draws();
    }

    double farthest() {
        return kept.stream().mapToDouble(Particle::distance).max().orElse(Double.POSITIVE_INFINITY);
    }

    /** Spares the rest of a default budget once even a generous bound on the acceptance rate cannot meet the goal. */
    private boolean isHopeless() {
        int found = goal.hasThreshold() ? accepted() : kept.size();
        double generous = found + 5 * Math.sqrt(found) + 15;
        return !goal.hasBudget()
                && found < goal.draws()
                && generous * goal.budget() < (double) goal.draws() * simulations;
    }

    private @Nullable String fault() {
        if (metric == null || kept.size() < goal.draws()) {
            return Faults.tooFewRuns(simulations, failures, goal.draws());
        }
        return goal.hasThreshold() && !isMet() ? Faults.unmetThreshold(goal, kept, simulations, failures) : null;
    }
}
