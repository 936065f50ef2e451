package io.credence.abc;

import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.SimulationFailure;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.Task;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Turns a failed task into an error in the model's own terms. */
record ExplainingRunner(Runner runner) implements Runner {
    @Override
    public Experiment experiment() {
        return runner.experiment();
    }

    @Override
    public <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> finished) {
        try {
            runner.run(tasks, finished);
        } catch (SimulationFailure failure) {
            throw new SimulationException(experiment().names(), failure);
        }
    }
}
