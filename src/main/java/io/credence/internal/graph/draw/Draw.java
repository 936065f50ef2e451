package io.credence.internal.graph.draw;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.function.NumericFunction;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Fresh random numbers on every run. Equal only to itself, so that two draws are never shared or folded. */
public final class Draw implements Op {
    /** A way of drawing that serves any shape. Draws of one kind differ only in their arguments. */
    public sealed interface Kind {
        Node of(Shape shape, List<Node> arguments);
    }

    private record Each(String symbol, Range range, ToDoubleBiFunction<Rng, double[]> variate) implements Kind {
        @Override
        public Node of(Shape shape, List<Node> arguments) {
            return new Draw(symbol, shape, range, this, binding -> {
                        Rng rng = binding.rng();
                        return NumericFunction.eachElement(binding, values -> variate.applyAsDouble(rng, values));
                    })
                    .apply(arguments);
        }
    }

    private record Filled(String symbol, Range range, BiConsumer<Rng, double[]> fill) implements Kind {
        @Override
        public Node of(Shape shape, List<Node> none) {
            return new Draw(symbol, shape, range, this, binding -> () -> fill.accept(binding.rng(), binding.out()))
                    .apply(none);
        }
    }

    private record Unrounded(Kind plain, Function<Node, Node> fromLogs) implements Kind {
        @Override
        public Node of(Shape shape, List<Node> arguments) {
            return withLogs(plain.of(shape, arguments), fromLogs);
        }
    }

    private final @Nullable Kind kind;
    private final String symbol;
    private final Shape shape;
    private final Range range;
    private final Function<Binding, Runnable> code;
    private final @Nullable Function<Node, Node> fromLogs;

    public Draw(String symbol, Shape shape, Range range, Function<Binding, Runnable> code) {
        this(symbol, shape, range, null, code);
    }

    private Draw(String symbol, Shape shape, Range range, @Nullable Kind kind, Function<Binding, Runnable> code) {
        this.kind = kind;
        this.symbol = symbol;
        this.shape = shape;
        this.range = range;
        this.code = code;
        this.fromLogs = null;
    }

    private Draw(Draw plain, Function<Node, Node> fromLogs) {
        this.kind = plain.kind == null ? null : new Unrounded(plain.kind, fromLogs);
        this.symbol = plain.symbol;
        this.shape = plain.shape;
        this.range = plain.range;
        this.code = plain.code;
        this.fromLogs = fromLogs;
    }

    /** The same draw, which knows how to make one like itself as a function of logs that cannot round to a bound. */
    public static Node withLogs(Node draw, Function<Node, Node> fromLogs) {
        return new Draw((Draw) draw.op(), fromLogs).apply(draw.inputs());
    }

    /** A draw like this one that is made from logs, if it could round to a bound; else the node itself. */
    public Node fromLogs(Node node) {
        return fromLogs == null ? node : fromLogs.apply(node);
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
        return new Each(symbol, range, variate).of(shape, arguments);
    }

    /** One call that fills the whole array. */
    public static Node filled(String symbol, Shape shape, Range range, BiConsumer<Rng, double[]> fill) {
        return new Filled(symbol, range, fill).of(shape, List.of());
    }

    /** Null if this draw was made for its shape alone. */
    public @Nullable Kind kind() {
        return kind;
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
