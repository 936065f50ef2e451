package io.credence.internal.abc.engine;

import io.credence.internal.abc.learning.Aim;
import io.credence.internal.abc.learning.Allocation;
import io.credence.internal.abc.learning.LearntPosterior;
import io.credence.internal.abc.learning.Matches;
import io.credence.internal.abc.learning.Runs;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.ExactPart;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sequential learning (Papamakarios, Sterratt and Murray 2019), between simulating and training. Each round simulates
 * around the posterior that the last one learnt. The two are separate stages, so simulations are saved before training.
 *
 * @param budget 0 where all the data have a density
 *
 * @param aim null for the prior
 * @param isSimulating false if the next step is to learn
 */
public record Learning(
        int draws,
        long budget,
        long seed,
        Runs runs,
        @Nullable Aim aim,
        boolean isSimulating,
        @Nullable Outcome result) implements AbcStage {
    /** The first round takes the budget to this power: a fifth of a small one, and a fourteenth of 100,000. */
    private static final double FIRST_ROUND = 0.77;

    /** A later one adds this share of those so far. */
    private static final double GROWTH = 0.6;

    private static final long SMALLEST_ROUND = 150;

    /** A simulation is held as it came, as features, and by each network that trains. */
    static final int COPIES = 4;

    public static Learning start(Experiment experiment, int draws, long budget, long seed) {
        boolean isExact = ExactPart.isAllOf(experiment.model());
        if (!isExact) {
            PriorRuns.requireRoom(experiment, budget, COPIES);
        }
        // Likelihoods that have a density say where to simulate before anything is learnt.
        boolean startsAtPrior = ExactPart.names(experiment.model()).isEmpty();
        return new Learning(draws, isExact ? 0 : budget, seed, Runs.NONE, null, startsAtPrior, null);
    }

    @Override
    public boolean isDone() {
        return result != null;
    }

    @Override
    public Learning next(Runner runner, Workers workers) {
        long key = Keys.of(seed, 2L * runs.rounds() + (isSimulating ? 1 : 0));
        return isSimulating ? simulate(runner, key, workers) : learn(runner.experiment(), key, workers);
    }

    private Learning simulate(Runner runner, long key, Workers workers) {
        ImportanceProposal proposal = aim == null ? null : aim.proposal();
        Rejection round = Rejection.keepingAll(key, 0, roundSize(), proposal);
        List<Particle> succeeded = round.runOn(runner).particles();
        List<Particle> failed = round.others(succeeded, new Simulation(runner.experiment(), workers::checkCancelled));
        Allocation.Wave wave = new Allocation.Wave(proposal, aim == null ? 1 : aim.inSupport(), round.to());
        return new Learning(draws, budget, seed, runs.with(wave, succeeded, failed), aim, false, null);
    }

    private Learning learn(Experiment experiment, long key, Workers workers) {
        if (left() == 0) {
            Outcome last = Matches.outcome(experiment, runs, draws, Keys.rng(key))
                    .orElseGet(() -> new LearntPosterior(experiment, runs, aim, true, key, workers).outcome(draws));
            return new Learning(draws, budget, seed, runs, aim, false, last);
        }
        Aim next = new LearntPosterior(experiment, runs, aim, false, key, workers).aim();
        return new Learning(draws, budget, seed, runs, next != null ? next : aim, true, null);
    }

    /** Rounds grow with the work done, and the last takes what would be too little for two. */
    private long roundSize() {
        double first = Math.pow((double) budget, FIRST_ROUND);
        double size = runs.rounds() == 0 ? first : Math.max(GROWTH * first, GROWTH * (double) runs.simulations());
        long whole = Math.max(SMALLEST_ROUND, (long) size);
        return left() < 2 * whole ? left() : whole;
    }

    private long left() {
        return budget - runs.simulations();
    }

    @Override
    public boolean isSavedAtOnce() {
        return !isSimulating;
    }

    @Override
    public Outcome outcome() {
        return Objects.requireNonNull(result);
    }

    @Override
    public Optional<Outcome> soFar() {
        return Optional.ofNullable(result);
    }

    @Override
    public Progress progress() {
        return new Progress(isSimulating ? "round " + (runs.rounds() + 1) : "training", runs.simulations(), left());
    }
}
