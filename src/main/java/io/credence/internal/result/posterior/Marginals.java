package io.credence.internal.result.posterior;

import io.credence.internal.language.access.Grant;
import io.credence.internal.result.diagnostics.Trace;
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
