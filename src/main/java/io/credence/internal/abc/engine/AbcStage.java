package io.credence.internal.abc.engine;

import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import java.util.Optional;

/** A run between two waves of tasks. It is plain data, so that a checkpoint can hold it. */
public sealed interface AbcStage permits Search, Smc, Refinement, AbcMcmc, Learning, Amortising, PriorRuns.Filling {
    boolean isDone();

    AbcStage next(Runner runner, Workers workers);

    /** Whether its next step is long and reports no task, so that a save that is not yet due would come too late. */
    default boolean isSavedAtOnce() {
        return false;
    }

    Outcome outcome();

    /** The best that a run cancelled here can offer, if anything. */
    Optional<Outcome> soFar();

    /** The simulations spent, and a guess at those to come. */
    Progress progress();
}
