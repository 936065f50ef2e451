package io.credence.internal.abc.simulation;

import io.credence.random.Rng;

/** Seeds derived from a seed. Simulation i of a search has the seed {@code key + i}, whichever thread runs it. */
public final class Keys {
    /** The stream of a simulation's seed from which its data are drawn. */
    static final long DATA = 0;
    /** The stream from which its parameters are drawn. */
    static final long PARAMETERS = 1;

    private Keys() {}

    /** The key of a numbered round, chain or model. */
    public static long of(long seed, long part) {
        return Rng.of(seed, part).nextLong();
    }

    /** Randomness for what is done between the simulations: fitting, resampling and smoothing. */
    public static Rng rng(long key) {
        return Rng.of(key, -1);
    }
}
