package io.credence.internal.abc;

/** Work whose result depends on its own fields and the model alone, so that it may run anywhere, and more than once. */
public interface Task<R> {
    R run(Simulation simulation);
}
