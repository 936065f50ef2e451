package io.credence.internal.abc.engine;

import io.credence.internal.abc.learning.Design;
import io.credence.internal.abc.learning.Focus;
import io.credence.internal.abc.learning.LearntPosterior;
import io.credence.internal.abc.learning.Matches;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.ExactPart;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.abc.task.Rejection;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sequential learning (Papamakarios, Sterratt and Murray 2019), between simulating and training. Each round simulates
 * around the posterior that the last one learnt. The two are separate stages, so simulations are saved before training.
 *
 * @param budget 0 where all the data have a density
 * @param runs every simulation so far that did not fail
 * @param focus null for the prior
 * @param isSimulating false if the next step is to learn
 */
public record Learning(
        int draws,
        long budget,
        long seed,
        Design design,
        List<Particle> runs,
        @Nullable Focus focus,
        boolean isSimulating,
        @Nullable Outcome result)
        implements AbcStage {
    /** The first round takes the budget to this power: a fifth of a small one, and a fourteenth of 100,000. */
    private static final double FIRST_ROUND = 0.77;

    private static final long SMALLEST_ROUND = 150;

    /** A simulation is held as it came, as features, and by each network that trains. */
    static final int COPIES = 4;

    public static Learning start(Experiment experiment, int draws, long budget, long seed) {
        boolean isExact = ExactPart.isAllOf(experiment.model());
        if (!isExact) {
            Table.requireRoom(experiment, budget, COPIES);
        }
        // Likelihoods that have a density say where to simulate before anything is learnt.
        boolean startsAtPrior = ExactPart.names(experiment.model()).isEmpty();
        return new Learning(draws, isExact ? 0 : budget, seed, Design.NONE, List.of(), null, startsAtPrior, null);
    }

    @Override
    public boolean isDone() {
        return result != null;
    }

    @Override
    public Learning next(Runner runner, Workers workers) {
        long key = Keys.of(seed, 2L * design.waves().size() + (isSimulating ? 1 : 0));
        return isSimulating ? simulate(runner, key) : learn(runner.experiment(), key, workers);
    }

    private Learning simulate(Runner runner, long key) {
        ImportanceProposal proposal = focus == null ? null : focus.proposal();
        Rejection.Accepted accepted =
                Rejection.keepingAll(key, 0, roundSize(), proposal).runOn(runner);
        Design.Wave wave = new Design.Wave(
                proposal, focus == null ? 1 : focus.inSupport(), accepted.simulations(), accepted.failures());
        List<Particle> all =
                Stream.concat(runs.stream(), accepted.particles().stream()).toList();
        return new Learning(draws, budget, seed, design.with(wave), all, focus, false, null);
    }

    private Learning learn(Experiment experiment, long key, Workers workers) {
        if (left() == 0) {
            Outcome last = Matches.outcome(experiment, design, runs, draws, Keys.rng(key))
                    .orElseGet(() ->
                            new LearntPosterior(experiment, design, focus, runs, true, key, workers).outcome(draws));
            return new Learning(draws, budget, seed, design, List.of(), null, false, last);
        }
        Focus next = new LearntPosterior(experiment, design, focus, runs, false, key, workers).focus();
        return new Learning(draws, budget, seed, design, runs, next != null ? next : focus, true, null);
    }

    /** Rounds grow with the work done, and the last takes what would be too little for two. */
    private long roundSize() {
        double size = Math.max(
                SMALLEST_ROUND,
                Math.max(
                        Math.pow((double) budget, FIRST_ROUND) * (design.waves().isEmpty() ? 1 : 0.7),
                        0.6 * (double) design.simulations()));
        return (double) left() < 1.8 * size ? left() : (long) size;
    }

    private long left() {
        return budget - design.simulations();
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
        int round = design.waves().size();
        return new Progress(isSimulating ? "round " + (round + 1) : "training", design.simulations(), left());
    }
}
