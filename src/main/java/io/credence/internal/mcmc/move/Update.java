package io.credence.internal.mcmc.move;

import io.credence.internal.sampler.StateCodec;
import java.util.Optional;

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

    /** What went wrong in this chain, as a sentence to add if the run fails. */
    default Optional<String> trouble() {
        return Optional.empty();
    }

    /** Takes up the point's values, after something else has moved the chain. */
    default void restart() {}

    /** Saves or restores whatever it remembers between sweeps once it is frozen, other than the point. */
    default void persist(StateCodec codec) {}

    /** Saves what warm-up taught it, or restores that to one that was frozen with none. {@link #persist} follows. */
    default void persistTuning(StateCodec codec) {}
}
