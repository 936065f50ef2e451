package io.credence.internal.abc;

import io.credence.abc.Abc;
import io.credence.internal.language.access.Grant;
import io.credence.internal.run.Cluster;
import java.util.function.BiFunction;

/** The driver's end of a run whose simulations are on a cluster. */
public final class RemoteAbc {
    public static final Grant<BiFunction<Abc, Cluster, Abc>> PLACEMENT = new Grant<>(Abc.class);

    private RemoteAbc() {}

    /** The same engine, running its simulations elsewhere. */
    public static Abc on(Abc engine, Cluster cluster) {
        return PLACEMENT.get().apply(engine, cluster);
    }
}
