package io.credence.internal.graph;

import io.credence.internal.numeric.memory.Heap;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The plain way to run a graph: one array and one kernel call for each node, with nothing rearranged. */
public final class Evaluator {
    private Evaluator() {}

    public static Routine bind(List<Node> outputs, Map<Node, double[]> given, Rng rng) {
        Map<Node, double[]> arrays = new IdentityHashMap<>();
        List<Runnable> kernels = new ArrayList<>();
        for (Node node : Graphs.order(outputs)) {
            double[] array = given.get(node);
            if (array == null && node.op() instanceof Constant) {
                array = node.values();
            } else if (array == null) {
                array = new double[node.size()];
                double[][] inputs = node.inputs().stream().map(arrays::get).toArray(double[][]::new);
                kernels.add(node.op().bind(new Binding(node, inputs, array, rng, Evaluator::bind)));
            }
            arrays.put(node, array);
        }
        return new Routine(
                () -> {}, inTurn(kernels), outputs.stream().map(arrays::get).toArray(double[][]::new));
    }

    /** The value of a node that draws nothing. */
    public static double[] value(Node node, Map<Node, double[]> given) {
        Routine routine = bind(List.of(node), given, Rng.of(0));
        routine.run();
        return routine.output(0);
    }

    /** The first reason that an operation gives for failing at these values, for an engine to quote. */
    public static Optional<String> failure(List<Node> outputs, Map<Node, double[]> given) {
        List<Node> order = Graphs.order(outputs);
        Routine routine = bind(order, given, Rng.of(0));
        routine.run();
        Map<Node, double[]> values = new IdentityHashMap<>();
        for (Node node : order) {
            values.put(node, routine.output(values.size()));
            String failure =
                    node.op().failure(Graphs.imagesOf(node.inputs(), values).toArray(new double[0][]));
            if (failure != null) {
                return Optional.of(failure);
            }
        }
        return Optional.empty();
    }

    public static Runnable inTurn(List<Runnable> parts) {
        Runnable[] all = parts.toArray(new Runnable[0]);
        return all.length == 1
                ? all[0]
                : () -> {
                    for (Runnable part : all) {
                        part.run();
                    }
                };
    }

    /** The value of a node whose inputs are all constant. */
    static double[] fold(Node node) {
        double[][] inputs = new double[node.inputs().size()][];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = node.input(i).values();
        }
        Heap.requireArray("An expression", node.size());
        double[] out = new double[node.size()];
        node.op()
                .bind(new Binding(node, inputs, out, Rng.of(0), Evaluator::bind))
                .run();
        return out;
    }
}
