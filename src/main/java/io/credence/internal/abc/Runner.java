package io.credence.internal.abc;

import java.util.List;

/** Where one experiment's tasks run. */
public interface Runner {
    Experiment experiment();

    /** The results in the order of the tasks. If several fail, the earliest one's exception is thrown. */
    <R> List<R> run(List<? extends Task<R>> tasks);
}
