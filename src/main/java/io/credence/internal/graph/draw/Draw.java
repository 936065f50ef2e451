package io.credence.internal.graph.draw;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.function.Formula;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;

/** Fresh random numbers on every run. Equal only to itself, so that two draws are never shared or folded. */
public final class Draw implements Op {
    private final String symbol;
    private final Shape shape;
    private final Range range;
    private final Function<Binding, Runnable> code;

    public Draw(String symbol, Shape shape, Range range, Function<Binding, Runnable> code) {
        this.symbol = symbol;
        this.shape = shape;
        this.range = range;
        this.code = code;
    }

    /** One call of the variate for each element, on that element's arguments. */
    public static Node each(
            String symbol, Shape shape, Range range, ToDoubleBiFunction<Rng, double[]> variate, List<Node> arguments) {
        for (Node argument : arguments) {
            if (!shape.broadcastWith(argument.shape()).equals(shape)) {
                throw new IllegalArgumentException(
                        "Cannot draw " + shape + " from " + symbol + " with an argument that is " + argument.shape()
                                + ". Give the variable and its arguments the same size.");
            }
        }
        return new Draw(symbol, shape, range, binding -> {
                    Rng rng = binding.rng();
                    return Formula.eachElement(binding, values -> variate.applyAsDouble(rng, values));
                })
                .apply(arguments);
    }

    @Override
    public Node apply(List<Node> inputs) {
        return new Node(this, shape, inputs);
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
    public Range range(List<Node> inputs) {
        return range;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
