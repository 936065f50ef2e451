package io.credence.internal.graph.function;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.List;
import java.util.function.Function;

/** Java code that reads whole arrays. It runs as it is, and has no derivative. Equal only to itself. */
public final class Opaque implements Op {
    private final String symbol;
    private final Shape shape;
    private final Function<Binding, Runnable> code;

    public Opaque(String symbol, Shape shape, Function<Binding, Runnable> code) {
        this.symbol = symbol;
        this.shape = shape;
        this.code = code;
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, shape, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        return code.apply(binding);
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
