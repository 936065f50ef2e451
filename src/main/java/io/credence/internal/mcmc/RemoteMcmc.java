package io.credence.internal.mcmc;

import io.credence.internal.language.access.Grant;
import io.credence.internal.run.Cluster;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;

/** Both ends of a run whose chains are on a cluster. */
public final class RemoteMcmc {
    /** What only {@link Mcmc} can do. */
    public interface Access {
        Mcmc on(Mcmc engine, Cluster cluster);

        byte[] serve(Mcmc engine, Model model, byte[] job);
    }

    public static final Grant<Access> ACCESS = new Grant<>(Mcmc.class);

    private RemoteMcmc() {}

    /** The same engine, running its chains elsewhere. */
    public static Mcmc on(Mcmc engine, Cluster cluster) {
        return ACCESS.get().on(engine, cluster);
    }

    /** Answers a job that the same engine sent to a cluster. */
    public static byte[] serve(Mcmc engine, Model model, byte[] job) {
        return ACCESS.get().serve(engine, model, job);
    }
}
