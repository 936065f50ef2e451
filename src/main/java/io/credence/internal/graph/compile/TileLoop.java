package io.credence.internal.graph.compile;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.ArrayList;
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
    private final int leastWork;

    /**
     * @param ends the outer nodes that the body reads, and then those of its own that are read outside
     * @param leastWork the least that is worth handing to another thread
     */
    TileLoop(List<Node> body, List<Node> ends, int rows, int height, int leastWork) {
        this.leastWork = leastWork;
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
        List<Node> summed = accumulated.stream()
                .filter(node -> !(node.op() instanceof Scatter scatter && scatter.onlyPlaces()))
                .toList();
        int stripes = Stripes.count(body, summed, tiles(), leastWork);
        Runnable loop;
        if (stripes == 1) {
            IntConsumer all = bindStripe(1, whole, binding);
            loop = () -> all.accept(0);
        } else {
            double[][] totals = arraysOf(summed, whole);
            loop = new Stripes(stripes, totals, () -> {
                Map<Node, double[]> own = new IdentityHashMap<>(whole);
                summed.forEach(node -> own.put(node, new double[node.size()]));
                return new Stripes.Lane(bindStripe(stripes, own, binding), arraysOf(summed, own));
            });
        }
        double[][] addedTo = arraysOf(
                accumulated.stream()
                        .filter(node -> stripes == 1 || !summed.contains(node))
                        .toList(),
                whole);
        return () -> {
            Stripes.clear(addedTo);
            loop.run();
        };
    }

    private static double[][] arraysOf(List<Node> nodes, Map<Node, double[]> arrays) {
        return Graphs.imagesOf(nodes, arrays).toArray(new double[0][]);
    }

    private int tiles() {
        return (rows - 1) / height + 1;
    }

    /** Code for any one of so many runs of tiles. */
    private IntConsumer bindStripe(int stripes, Map<Node, double[]> whole, Binding outer) {
        long tiles = tiles();
        IntConsumer[] full = bindTile(height, whole, outer);
        IntConsumer[] last = bindTile(rows - (tiles() - 1) * height, whole, outer);
        return stripe -> {
            int end = (int) ((stripe + 1) * tiles / stripes);
            for (int tile = (int) (stripe * tiles / stripes); tile < end; tile++) {
                run(tile < tiles - 1 ? full : last, tile * height);
            }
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
