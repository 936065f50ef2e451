package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.distance.MetricFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Population ABC toward a given threshold or budget, between two waves. Each round is an importance sampler in its own
 * right: it proposes from a fit to the last population, and keeps the nearest of a fixed number of simulations, which
 * sets its threshold. That number doubles whenever a round gains little. Without a threshold each round fits the
 * distance anew (Prangle 2017).
 *
 * @param leastAcceptance the rate at which a run that only starts chains stops
 * @param search the round under way
 * @param simulations those of the earlier rounds
 * @param previous the population that the round's proposal was fitted to; null in the first round
 * @param sound the latest earlier population that had not collapsed
 */
public record Smc(
        Goal goal,
        long seed,
        double leastAcceptance,
        int round,
        boolean isLast,
        Search search,
        long simulations,
        long failures,
        @Nullable Outcome previous,
        @Nullable Outcome sound)
        implements AbcStage {
    private static final int FIRST_RUNS_PER_DRAW = 5;
    /** A round has gained little if this share of the population before it would still be accepted. */
    private static final double STALLED = 0.5;
    /** The threshold is within reach once this share of a population meets it. */
    private static final double WITHIN_REACH = 1.0 / 32;
    /** Only the last round's particles are kept, so it gets at least this share of a budget. */
    private static final double LAST_SHARE = 0.4;

    public static Smc start(Goal goal, long seed, Experiment experiment) {
        return start(goal, seed, experiment, 0);
    }

    static Smc start(Goal goal, long seed, Experiment experiment, double leastAcceptance) {
        experiment.space().requireDensity();
        long size = (long) FIRST_RUNS_PER_DRAW * goal.draws();
        if (goal.hasThreshold()) {
            // The distance is fitted to as many runs as in rejection, so that a threshold means the same in both.
            size = Math.max(size, MetricFit.pilotSize(experiment.comparison()));
        }
        boolean isLast = !leavesEnough(goal, size);
        Search first = Search.start(isLast ? goal : new Goal(goal.draws(), goal.threshold(), false, size, true), seed);
        return new Smc(goal, seed, leastAcceptance, 0, isLast, first, 0, 0, null, null);
    }

    @Override
    public boolean isDone() {
        if (!search.isDone() || deservesRetry()) {
            return false;
        }
        boolean tooCostly = !goal.hasThreshold()
                && !goal.hasBudget()
                && goal.draws() < leastAcceptance * (search.simulations() - search.failures());
        return isLast || search.isMet() || tooCostly;
    }

    @Override
    public Smc next(Runner runner, Workers workers) {
        if (!search.isDone()) {
            return new Smc(
                    goal,
                    seed,
                    leastAcceptance,
                    round,
                    isLast,
                    search.next(runner, workers),
                    simulations,
                    failures,
                    previous,
                    sound);
        }
        Outcome population = search.outcome();
        boolean isFull = population.fault() == null;
        boolean stalled = !isFull || hasStalled(runner.experiment().comparison());
        long spent = simulations + search.simulations();
        long size = search.simulations() * (stalled ? 2 : 1);
        boolean withinReach = goal.hasThreshold() && stalled && search.accepted() >= WITHIN_REACH * goal.draws();
        // A last round gives up early on a hopeless goal, which spares most of a default budget.
        boolean doubtful = !goal.hasBudget() && (goal.hasThreshold() || !isFull) && size > goal.budget() / 16;
        boolean last = withinReach || doubtful || search.isMet() || !leavesEnough(goal, spent + size);

        long key = Keys.of(seed, round + 1L);
        ImportanceProposal proposal = isFull
                ? ImportanceProposal.fit(runner.experiment().space(), search.kept(), search.proposal(), Keys.rng(key))
                : search.proposal();
        Goal aim = last
                ? goal.withBudget(goal.budget() - spent)
                : new Goal(goal.draws(), goal.threshold(), false, size, true);
        Search following = Search.start(aim, key, proposal, goal.hasThreshold() ? search.metric() : null);
        return new Smc(
                goal,
                seed,
                leastAcceptance,
                round + 1,
                last,
                following,
                spent,
                failures + search.failures(),
                isFull ? population : previous,
                isFull && !population.hasCollapsed() ? population : sound);
    }

    @Override
    public Optional<Outcome> soFar() {
        Optional<Outcome> last = previous == null ? search.soFar() : Optional.of(previous);
        return last.map(
                population -> population.costing(simulations + search.simulations(), failures + search.failures()));
    }

    /** Unless the budget says how long the run is, it guesses that one more round, twice as long, will end it. */
    @Override
    public Progress progress() {
        long spent = simulations + search.simulations();
        long affordable = goal.budget() - spent;
        long guess = search.progress().left() + (isLast ? 0 : 2 * search.goal().budget());
        return new Progress(
                "round " + (round + 1),
                spent,
                goal.hasBudget() && !goal.hasThreshold() ? affordable : Math.min(affordable, guess));
    }

    @Override
    public Outcome outcome() {
        Outcome last = search.outcome();
        if (goal.hasThreshold() && search.isMet()) {
            last = new Outcome(last.particles(), 1, goal.threshold(), 0, 0, null);
        }
        if (sound != null && (last.particles().size() < goal.draws() || last.hasCollapsed())) {
            last = sound.withFault(
                    last.fault() != null ? last.fault() : Faults.collapse(round, last.effectiveDraws(), goal.draws()));
        }
        return last.costing(simulations + search.simulations(), failures + search.failures());
    }

    /** One stray particle can collapse a small population, and a proposal that knows of it will do better. */
    private boolean deservesRetry() {
        return search.isMet()
                && previous != null
                && !previous.hasCollapsed()
                && search.outcome().hasCollapsed()
                && simulations + 3 * search.simulations() <= goal.budget();
    }

    private static boolean leavesEnough(Goal goal, long spent) {
        return spent <= (1 - LAST_SHARE) * goal.budget();
    }

    private boolean hasStalled(Comparison comparison) {
        Metric metric = search.metric();
        if (previous == null || metric == null) {
            return false;
        }
        List<Particle> before = Particle.measured(previous.particles(), metric.bind(comparison));
        return Search.countWithin(before, search.farthest()) >= STALLED * before.size();
    }
}
