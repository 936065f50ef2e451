package io.credence.internal.posterior;

import io.credence.internal.access.Grant;
import io.credence.internal.diagnostics.Trace;
import io.credence.posterior.Marginal;
import java.util.function.BiFunction;

/** Marginals of draws that no run here made, such as those read from a file. */
public final class Marginals {
    public static final Grant<BiFunction<String, Trace, Marginal>> FACTORY = new Grant<>(Marginal.class);

    private Marginals() {}

    public static Marginal of(String name, Trace trace) {
        return FACTORY.get().apply(name, trace);
    }
}
