package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Experiment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** Where one experiment's tasks run. */
public interface Runner {
    Experiment experiment();

    /**
     * Hands over each result with its task's index, from any thread, as it comes. If several tasks fail, the earliest
     * one's exception is thrown.
     */
    <R extends Task.Result> void run(List<? extends Task<R>> tasks, ObjIntConsumer<R> finished);

    /** The results in the order of the tasks. */
    default <R extends Task.Result> List<R> run(List<? extends Task<R>> tasks) {
        List<R> results = new ArrayList<>(Collections.nCopies(tasks.size(), null));
        run(tasks, (result, i) -> results.set(i, result));
        return results;
    }
}
