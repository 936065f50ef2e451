package io.credence.internal.sampler;

import io.credence.random.Rng;

/** One chain's moves on a {@link Target}. Once its {@link Tuning} is frozen, they leave the target invariant. */
public interface MarkovKernel {
    /** Makes one sweep. */
    void advance(Rng rng);

    /** The present position: the kernel's own array, to be read before the next move and never written. */
    double[] position();

    /** Copies a position and evaluates the density again, as is needed when another step has changed either. */
    void restart(double[] position);

    /** Saves or restores all that sweeps change once it is frozen. */
    void persist(StateCodec codec);

    /** Saves what warm-up taught it, or restores that to one that was frozen with none. {@link #persist} follows. */
    default void persistTuning(StateCodec codec) {}
}
