package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.SimulatedLikelihood;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * ABC-MCMC or synthetic likelihood from start to end: an SMC run, then the chains that it starts.
 *
 * @param replicates the simulations behind each synthetic likelihood; 0 for chains on a threshold
 * @param chains null until they start, and for good if the SMC run has failed
 */
public record AbcMcmc(
        Goal goal,
        int replicates,
        boolean checked,
        AbcStage smc,
        @Nullable MarkovChains chains,
        boolean hasFailed) implements AbcStage {
    private static final int STARTING_PARTICLES = 200;
    private static final double STARTING_ACCEPTANCE = 0.05;

    /** Chains stick in the tails, so a threshold picked for them must leave this many matches an effective draw. */
    private static final double MATCHES_PER_DRAW = 200;

    public static AbcMcmc start(Goal goal, long seed, int replicates, boolean checked, Experiment experiment) {
        int summaries = experiment.comparison().observed().length;
        if (replicates > 0 && replicates < summaries + 2) {
            throw new IllegalArgumentException(
                    "replicates is " + replicates + ", too few to estimate the covariance of " + summaries
                            + " summary values. Use " + 10 * summaries + " or more.");
        }
        return new AbcMcmc(goal, replicates, checked, pilot(goal, seed, replicates, experiment), null, false);
    }

    /** The SMC run. It looks for a threshold that does not matter, unless one is given or the budget is too small. */
    private static AbcStage pilot(Goal goal, long seed, int replicates, Experiment experiment) {
        int particles = Math.max(STARTING_PARTICLES, 20 * experiment.size());
        long budget = Math.max(1, goal.budget() / 4);
        int draws = replicates > 0 ? particles : Math.max(particles, goal.draws());
        long longest = (long) (goal.budget() / MATCHES_PER_DRAW);
        if (goal.isOpen() || (!goal.hasThreshold() && longest >= Schedule.firstSize(experiment.comparison(), draws))) {
            long shortest = (long) (draws / STARTING_ACCEPTANCE);
            return Refinement.start(
                    seed, false, goal.withBudget(budget).withDraws(draws), experiment, shortest, longest);
        }
        Goal first = goal.hasThreshold() ? goal.withDraws(particles) : new Goal(particles, 0, false, budget, false);
        double affordable = Math.max(STARTING_ACCEPTANCE, MATCHES_PER_DRAW * goal.draws() / goal.budget());
        return Smc.start(first, seed, experiment, affordable);
    }

    AbcMcmc startedBy(AbcStage other) {
        return new AbcMcmc(goal, replicates, checked, other, null, false);
    }

    @Override
    public boolean isDone() {
        return hasFailed || (chains != null && chains.isDone());
    }

    @Override
    public AbcMcmc next(Runner runner, Workers workers) {
        if (chains != null) {
            return new AbcMcmc(goal, replicates, checked, smc, chains.next(runner, workers), false);
        }
        if (!smc.isDone()) {
            return startedBy(smc.next(runner, workers));
        }
        MarkovChains started = startChains(runner.experiment());
        return new AbcMcmc(goal, replicates, checked, smc, started, started == null);
    }

    private @Nullable MarkovChains startChains(Experiment experiment) {
        Outcome population = population();
        Search lastRound = smc instanceof Refinement refinement ? refinement.search() : ((Smc) smc).search();
        Metric metric = lastRound.metric();
        if (population.fault() != null || metric == null) {
            return null;
        }
        if (checked
                && Faults.unreachable(experiment.comparison(), population.particles(), !goal.hasThreshold()) != null) {
            return null; // Its summaries show the fault; those of a synthetic likelihood would hide it.
        }
        if (smc instanceof Refinement) {
            // The blur was measured with only some of the runs that tie at the threshold, but chains would take all.
            population = population.withoutTies(population.particles().size() / 10);
        }
        SimulatedLikelihood likelihood = replicates > 0
                ? new SimulatedLikelihood.Synthetic(replicates)
                : new SimulatedLikelihood.Within(metric, population.threshold());
        return MarkovChains.start(goal, Keys.of(lastRound.key(), -1), likelihood, population, experiment.space());
    }

    @Override
    public Outcome outcome() {
        return chains == null ? population() : chains.outcome(population());
    }

    /** Its blur is no fault where the chains have no threshold, or where the user's budget set it. */
    private Outcome population() {
        Outcome population = smc.outcome();
        if (replicates > 0 || !goal.isOpen()) {
            return population.acceptingBlur().blurredBy(0);
        }
        return checked ? population : population.acceptingBlur();
    }

    @Override
    public Optional<Outcome> soFar() {
        return chains == null ? smc.soFar() : Optional.of(outcome());
    }

    @Override
    public Progress progress() {
        return chains == null ? smc.progress() : chains.progress();
    }
}
