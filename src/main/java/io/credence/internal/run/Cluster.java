package io.credence.internal.run;

import java.util.List;
import java.util.function.ObjIntConsumer;

/** Other machines, each of which holds the same model and can answer an engine's encoded jobs. */
@FunctionalInterface
public interface Cluster {
    /**
     * Hands over each answer with its job's index, on the caller's thread, as it arrives. If several jobs fail, the
     * earliest one's exception is thrown.
     */
    void run(List<byte[]> jobs, ObjIntConsumer<byte[]> answered);
}
