package io.credence.internal.gibbs;

import io.credence.internal.step.Cargo;

/** One chain's part of a move. Once frozen it leaves the posterior invariant. It allocates nothing. */
@FunctionalInterface
public interface Update {
    void advance();

    /** Whether a trajectory has diverged since this was last asked. */
    default boolean takeDivergence() {
        return false;
    }

    /** Ends any adaptation of its own. */
    default void freeze() {}

    /** Takes up the point's values, after warm-up has moved the chain elsewhere. */
    default void restart() {}

    /** Saves or restores whatever it remembers between sweeps once it is frozen, other than the point. */
    default void carry(Cargo cargo) {}
}
