package io.credence.internal.language.access;

import java.util.function.Function;

/** The way between a user-facing class and the internal state that it stands for. */
public final class Facade<F, S> {
    private record Ways<F, S>(Function<S, F> wrap, Function<F, S> unwrap) {}

    private final Grant<Ways<F, S>> ways;

    public Facade(Class<F> front) {
        ways = new Grant<>(front);
    }

    /** Called by the user-facing class, from its static initialiser. */
    public void open(Function<S, F> wrap, Function<F, S> unwrap) {
        ways.give(new Ways<>(wrap, unwrap));
    }

    public F wrap(S state) {
        return ways.get().wrap().apply(state);
    }

    public S unwrap(F front) {
        return ways.get().unwrap().apply(front);
    }
}
