package io.credence.internal.graph.function;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A function of a few numbers that is computed by Java code, element by element. Equal only to itself. */
public final class Formula implements Pointwise {
    /** The partial derivative of {@code node} in one of its inputs. */
    @FunctionalInterface
    public interface Slopes {
        Node of(Node node, int input);
    }

    private final String symbol;
    private final ToDoubleFunction<double[]> value;
    private final @Nullable Slopes slopes;

    /** Without slopes the function is opaque: what it reads gets steps that need no gradient. */
    public Formula(String symbol, ToDoubleFunction<double[]> value, @Nullable Slopes slopes) {
        this.symbol = symbol;
        this.value = value;
        this.slopes = slopes;
    }

    public Node of(Node... inputs) {
        return apply(List.of(inputs));
    }

    @Override
    public Runnable bind(Binding binding) {
        return eachElement(binding, value);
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
