package io.credence.internal.graph.sequence;

/** The right-hand side of y′ = f(t, y). */
@FunctionalInterface
interface Rate {
    void at(double time, double[] y, double[] out);
}
