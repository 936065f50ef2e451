package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import java.util.List;

/** A recurrence whose body is run once for each step, and has a slot for each input. */
interface Scan extends Op {
    Body body();

    Shape shape();

    @Override
    default Node apply(List<Node> inputs) {
        return Node.of(this, shape(), inputs);
    }

    @Override
    default boolean isDifferentiableIn(int input) {
        return body().isDifferentiableIn(input);
    }

    @Override
    default boolean mayIgnore(Node node, int input) {
        return true;
    }

    @Override
    default Range range(List<Node> inputs) {
        return body().result().range();
    }

    @Override
    default String symbol() {
        return "scan";
    }
}
