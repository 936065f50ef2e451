package io.credence.internal.graph.function;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.numeric.kernel.BlockFunction;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function of a few numbers that is computed by Java code, element by element. Equal only to itself. */
public final class NumericFunction implements Pointwise {
    /** The partial derivative of {@code node} in one of its inputs. */
    @FunctionalInterface
    public interface Slopes {
        Node of(Node node, int input);
    }

    private final String symbol;
    private final ToDoubleFunction<double[]> value;
    private final @Nullable Slopes slopes;
    private final @Nullable Supplier<BlockFunction> blocks;

    /** Without slopes the function is opaque: what it reads gets steps that need no gradient. */
    public NumericFunction(String symbol, ToDoubleFunction<double[]> value, @Nullable Slopes slopes) {
        this(symbol, value, slopes, null);
    }

    /** With a faster form for long arrays, which is not loaded before it is needed. */
    public NumericFunction(
            String symbol,
            ToDoubleFunction<double[]> value,
            @Nullable Slopes slopes,
            @Nullable Supplier<BlockFunction> blocks) {
        this.blocks = blocks;
        this.symbol = symbol;
        this.value = value;
        this.slopes = slopes;
    }

    public Node of(Node... inputs) {
        return apply(List.of(inputs));
    }

    @Override
    public Runnable bind(Binding binding) {
        return blocks != null && BlockFunction.suits(binding.out())
                ? blocks.get().bind(binding.out(), binding.inputs())
                : eachElement(binding, value);
    }

    public static Runnable eachElement(Binding binding, ToDoubleFunction<double[]> function) {
        double[][] inputs = binding.inputs();
        int[] strides = IntStream.range(0, inputs.length).map(binding::stride).toArray();
        double[] arguments = new double[inputs.length];
        double[] out = binding.out();
        return () -> {
            for (int i = 0; i < out.length; i++) {
                for (int k = 0; k < arguments.length; k++) {
                    arguments[k] = inputs[k][i * strides[k]];
                }
                out[i] = function.applyAsDouble(arguments);
            }
        };
    }

    @Override
    public Node slope(Node node, int input) {
        return Objects.requireNonNull(slopes, symbol).of(node, input);
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return slopes != null;
    }

    @Override
    public String symbol() {
        return symbol;
    }
}
