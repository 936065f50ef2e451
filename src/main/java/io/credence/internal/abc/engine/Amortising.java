package io.credence.internal.abc.engine;

import io.credence.internal.abc.learning.Amortised;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The run that trains an estimator: one wave of simulations from the prior, and then the learning.
 *
 * @param trained null until the end
 */
public record Amortising(
        long seed, PriorRuns.Filling filling, @Nullable Amortised trained) implements AbcStage {
    public static Amortising start(Experiment experiment, long budget, long seed) {
        PriorRuns.requireRoom(experiment, budget, Learning.COPIES);
        return new Amortising(seed, PriorRuns.start(experiment, budget, seed), null);
    }

    @Override
    public boolean isDone() {
        return trained != null;
    }

    @Override
    public Amortising next(Runner runner, Workers workers) {
        if (!filling.isDone()) {
            return new Amortising(seed, filling.next(runner, workers), null);
        }
        Outcome runs = filling.outcome();
        return new Amortising(
                seed,
                filling,
                Amortised.train(runner.experiment(), runs.particles(), runs.simulations(), Keys.of(seed, 1), workers));
    }

    @Override
    public boolean isSavedAtOnce() {
        return filling.isDone();
    }

    @Override
    public Outcome outcome() {
        return filling.outcome();
    }

    @Override
    public Optional<Outcome> soFar() {
        return Optional.empty();
    }

    @Override
    public Progress progress() {
        return filling.isDone() ? new Progress("training", filling.progress().done(), 0) : filling.progress();
    }
}
