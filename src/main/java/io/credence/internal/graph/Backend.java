package io.credence.internal.graph;

import io.credence.random.Rng;
import java.util.List;
import java.util.Map;

/** A way to run a graph. Operations with a body of their own, such as a recurrence, run it on the same one. */
@FunctionalInterface
public interface Backend {
    /** Binds the outputs to arrays. {@code given} holds the array of every variable that they read. */
    Routine bind(List<Node> outputs, Map<Node, double[]> given, Rng rng);
}
