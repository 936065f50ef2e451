package io.credence.internal.sampler;

/**
 * The warm-up of one kind of kernel, over all chains. It runs in rounds: every chain advances some sweeps, in
 * parallel, and then one thread calls {@link #learn}. A round may be shorter or longer than was wanted, rounds may go
 * on after the tuning has settled, and it may be frozen before.
 */
public interface Tuning {
    /** The length of the next round, at least 1. */
    int sweepsWanted();

    /** Pools what the chains saw since the last call, and updates their kernels. */
    void learn();

    /** Whether more warm-up would not repay its cost. True within a bounded number of sweeps on any target. */
    boolean settled();

    /** Ends all adaptation, so that the draws from here on count. */
    void freeze();
}
