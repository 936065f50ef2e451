package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Simulation;

/** Work whose result depends on its own fields and the model alone, so that it may run anywhere, and more than once. */
public sealed interface Task<R extends Task.Result> permits Rejection, ChainSegment, Rerun {
    /** What a task found. */
    sealed interface Result permits Rejection.Accepted, ChainSegment.Steps {
        long simulations();
    }

    R run(Simulation simulation);

    /** Its own result, come back from a file or from another machine. */
    R recognise(Result result);
}
