package io.credence.internal.graph.function;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Where;
import io.credence.internal.numeric.kernel.SaddlePoint;
import java.util.List;

/**
 * k·log(k / m) + m − k, of a count k and its mean m. It is one operation so that no rewrite parts those three terms,
 * which cancel where k is huge.
 */
public enum Deviance implements Pointwise {
    /** Of a count whose mean is free, as a Poisson's is. */
    FREE,

    /** Of one of several counts whose means have the same total as they do, so that the terms m − k add up to 0. */
    SHARE;

    private static final NumericFunction LOG_RATIO =
            new NumericFunction("logRatio", v -> SaddlePoint.logRatio(v[0], v[1]), null);

    public Node of(Node count, Node mean) {
        return apply(List.of(count, mean));
    }

    @Override
    public Runnable bind(Binding binding) {
        return NumericFunction.eachElement(binding, v -> SaddlePoint.deviance(v[0], v[1]));
    }

    @Override
    public Node slope(Node node, int input) {
        Node count = node.input(0);
        Node mean = node.input(1);
        return input == 0
                ? LOG_RATIO.of(count, mean)
                : Where.of(
                        Binary.GREATER.of(count, Node.ZERO), mean.minus(count).div(mean), Node.ONE);
    }

    @Override
    public Range range(List<Node> inputs) {
        return Range.NON_NEGATIVE;
    }

    @Override
    public String symbol() {
        return "deviance";
    }
}
