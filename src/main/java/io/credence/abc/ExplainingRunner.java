package io.credence.abc;

import io.credence.internal.abc.Experiment;
import io.credence.internal.abc.Runner;
import io.credence.internal.abc.SimulationFailure;
import io.credence.internal.abc.Task;
import java.util.List;

/** Turns a failed task into an error in the model's own terms. */
record ExplainingRunner(Runner runner) implements Runner {
    @Override
    public Experiment experiment() {
        return runner.experiment();
    }

    @Override
    public <R> List<R> run(List<? extends Task<R>> tasks) {
        try {
            return runner.run(tasks);
        } catch (SimulationFailure failure) {
            throw new SimulationException(experiment().names(), failure);
        }
    }
}
