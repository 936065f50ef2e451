package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * Runs operations on the same rows one tile at a time, through short arrays that stay in cache. Its inputs are the
 * arrays of the nodes that it reads, and then those of the nodes that it fills.
 */
final class TileLoop implements Op {
    private final List<Node> body;
    private final List<Node> ends;
    private final Storage storage;
    private final int rows;
    private final int height;

    /** {@code ends} are the outer nodes that the body reads, and then those of its own that are read outside. */
    TileLoop(List<Node> body, List<Node> ends, int rows, int height) {
        this.body = body;
        this.ends = ends;
        this.storage = new Storage(List.of(), body, List.of());
        this.rows = rows;
        this.height = height;
    }

    @Override
    public Node apply(List<Node> inputs) {
        return new Node(this, Shape.SCALAR, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Map<Node, double[]> whole = new IdentityHashMap<>();
        ends.forEach(end -> whole.put(end, binding.input(whole.size())));
        List<Node> accumulated =
                body.stream().filter(node -> RowWork.of(node).accumulates()).toList();
        double[][] totals = Graphs.imagesOf(accumulated, whole).toArray(new double[0][]);
        int lastStart = (rows - 1) / height * height;
        IntConsumer[] full = bindTile(height, whole, binding);
        IntConsumer[] last = bindTile(rows - lastStart, whole, binding);
        return () -> {
            for (double[] total : totals) {
                Arrays.fill(total, 0);
            }
            for (int start = 0; start < lastStart; start += height) {
                run(full, start);
            }
            run(last, lastStart);
        };
    }

    private static void run(IntConsumer[] steps, int start) {
        for (IntConsumer step : steps) {
            step.accept(start);
        }
    }

    private IntConsumer[] bindTile(int length, Map<Node, double[]> whole, Binding outer) {
        List<IntConsumer> steps = new ArrayList<>();
        Map<Node, double[]> parts = new IdentityHashMap<>();
        Map<Integer, double[]> slots = new HashMap<>();
        for (Node node : body) {
            RowWork work = RowWork.of(node);
            double[][] inputs = new double[node.inputs().size()][];
            for (int i = 0; i < inputs.length; i++) {
                double[] source = whole.get(node.input(i));
                inputs[i] = !work.readsRowsOf(node, i)
                        ? Objects.requireNonNull(source)
                        : parts.computeIfAbsent(node.input(i), input -> {
                            double[] part = new double[length];
                            steps.add(start -> System.arraycopy(source, start, part, 0, length));
                            return part;
                        });
            }
            double[] result = whole.get(node);
            double[] out = work.accumulates()
                    ? Objects.requireNonNull(result)
                    : slots.computeIfAbsent(storage.slot(node), slot -> new double[length]);
            parts.put(node, out);
            steps.add(work.bind(new Binding(node, inputs, out, outer.rng(), outer.backend()), height));
            if (result != null && !work.accumulates()) {
                steps.add(start -> System.arraycopy(out, 0, result, start, length));
            }
        }
        return steps.toArray(new IntConsumer[0]);
    }

    @Override
    public String symbol() {
        return "tiles";
    }
}
