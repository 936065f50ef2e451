package io.credence.mcmc;

import io.credence.expr.Expr;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Your own update of some parameters, run once in each sweep beside the library's updates of the rest. It must leave
 * the posterior invariant. It may be called from several threads at once, so it must keep no state.
 */
public interface Step {
    /** The parameters that this step updates. The library makes no step of its own for them. */
    List<Expr> parameters();

    /** Makes one update, using no randomness but {@code rng}. */
    void advance(State state, Rng rng);

    /** A step from a lambda. */
    static Step of(BiConsumer<State, Rng> update, Expr... parameters) {
        List<Expr> updated = List.of(parameters);
        return new Step() {
            @Override
            public List<Expr> parameters() {
                return updated;
            }

            @Override
            public void advance(State state, Rng rng) {
                update.accept(state, rng);
            }
        };
    }
}
