package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.SimulatedLikelihood;
import io.credence.internal.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * ABC-MCMC or synthetic likelihood from start to end: a small SMC run, then the chains that it starts.
 *
 * @param replicates the simulations behind each synthetic likelihood; 0 for chains on a threshold
 * @param chains null until they start, and for good if the SMC run has failed
 */
public record AbcMcmc(
        Goal goal,
        int replicates,
        boolean checked,
        Smc smc,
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
        int particles = Math.max(STARTING_PARTICLES, 20 * experiment.size());
        Goal first = goal.hasThreshold()
                ? goal.withDraws(particles)
                : new Goal(particles, 0, false, Math.max(1, goal.budget() / 4), false);
        double affordable = Math.max(STARTING_ACCEPTANCE, MATCHES_PER_DRAW * goal.draws() / goal.budget());
        return new AbcMcmc(goal, replicates, checked, Smc.start(first, seed, experiment, affordable), null, false);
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
            return new AbcMcmc(goal, replicates, checked, smc.next(runner, workers), null, false);
        }
        MarkovChains started = startChains(runner.experiment());
        return new AbcMcmc(goal, replicates, checked, smc, started, started == null);
    }

    private @Nullable MarkovChains startChains(Experiment experiment) {
        Outcome population = smc.outcome();
        Metric metric = smc.search().metric();
        if (population.fault() != null || metric == null) {
            return null;
        }
        if (checked && Faults.unreachable(experiment.comparison(), population.particles()) != null) {
            return null; // Its summaries show the fault; those of a synthetic likelihood would hide it.
        }
        SimulatedLikelihood likelihood = replicates > 0
                ? new SimulatedLikelihood.Synthetic(replicates)
                : new SimulatedLikelihood.Within(metric, population.threshold());
        return MarkovChains.start(goal, Keys.of(smc.seed(), -1), likelihood, population, experiment.space());
    }

    @Override
    public Outcome outcome() {
        return chains == null ? smc.outcome() : chains.outcome(smc.outcome());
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
