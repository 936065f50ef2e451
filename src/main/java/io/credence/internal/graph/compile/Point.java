package io.credence.internal.graph.compile;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.random.Rng;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One thread's values of a model's parameters, and its generator. Programs bound to it read the arrays in place. */
public final class Point {
    private final Map<Node, double[]> arrays = new IdentityHashMap<>();
    private final double[][] parameters;

    private final Rng rng;

    public Point(List<Node> variables, Rng rng) {
        this.parameters = variables.stream().map(this::array).toArray(double[][]::new);
        this.rng = rng;
    }

    /** The live array of a parameter, or of a placeholder, which gets one when first asked for. */
    public double[] array(Node variable) {
        return arrays.computeIfAbsent(variable, key -> new double[key.size()]);
    }

    /** Binds a graph to this point without compiling it, for what runs only a few times. */
    public Routine evaluate(List<Node> outputs) {
        return Evaluator.bind(outputs, arrays, rng);
    }

    /** Lets a placeholder read a variable's array. */
    public void alias(Node placeholder, Node variable) {
        lend(placeholder, array(variable));
    }

    /** Lets a variable read an array from elsewhere. */
    public void lend(Node variable, double[] array) {
        arrays.put(variable, array);
    }

    /** The live arrays of the parameters, in the order declared. */
    public double[][] parameters() {
        return parameters;
    }

    /** The reason that an operation in this expression gives for failing here, if any does. */
    public Optional<String> failureIn(Node expression) {
        return Evaluator.failure(List.of(expression), arrays);
    }

    public Rng rng() {
        return rng;
    }

    Map<Node, double[]> arrays() {
        return arrays;
    }
}
