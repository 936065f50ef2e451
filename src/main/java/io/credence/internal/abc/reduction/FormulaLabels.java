package io.credence.internal.abc.reduction;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.draw.Draw;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Value numbering, element by element: two elements get the same 64-bit label only if they are the same formula of the
 * parameters. All data count as one symbol, so rows whose densities have one label are exchangeable.
 */
final class FormulaLabels {
    private final Map<Op, Long> operations = new HashMap<>();
    private final Map<Node, long[]> known = new IdentityHashMap<>();

    FormulaLabels(Node data) {
        known.put(data, new long[] {mix(0, -1)});
    }

    long of(Node node, int element) {
        long[] labels = of(node);
        return labels[labels.length == 1 ? 0 : element];
    }

    /** One label for each element, or a single one that all share. */
    long[] of(Node root) {
        if (!known.containsKey(root)) {
            for (Node node : Graphs.order(List.of(root), known::containsKey)) {
                if (!known.containsKey(node)) {
                    known.put(node, label(node));
                }
            }
        }
        return Graphs.imagesOf(List.of(root), known).get(0);
    }

    private long[] label(Node node) {
        Op op = node.op();
        if (op instanceof Broadcast || op instanceof Reshape) {
            return of(node.input(0));
        }
        if (node.isConstant()) {
            double[] values = node.values();
            return each(node, i -> mix(0, Double.doubleToLongBits(values[i])));
        }
        if (op instanceof Gather gather) {
            return each(node, i -> of(node.input(0), gather.indices().get(i)));
        }
        long operation = operations.computeIfAbsent(op, unseen -> mix(1, operations.size()));
        if (op instanceof Pointwise || (op instanceof Draw && readsOwnElements(node))) {
            return each(node, i -> {
                long label = operation;
                for (Node input : node.inputs()) {
                    label = mix(label, of(input, i));
                }
                return label;
            });
        }
        if (op instanceof Scatter scatter) {
            long[] sums = new long[node.size()];
            for (int i = 0; i < scatter.indices().count(); i++) {
                int place = scatter.indices().get(i);
                sums[place] = mix(sums[place], of(node.input(0), i));
            }
            return each(node, i -> mix(operation, sums[i]));
        }
        if (op == MatrixProduct.PRODUCT && node.input(1).shape().rank() == 1) {
            int width = node.input(1).size();
            long coefficients = ofRun(operation, node.input(1), 0, width);
            return each(node, row -> ofRun(coefficients, node.input(0), row * width, width));
        }
        long whole = node.inputs().stream()
                .mapToLong(input -> ofRun(input.shape().hashCode(), input, 0, input.size()))
                .reduce(operation, FormulaLabels::mix);
        return each(node, i -> mix(whole, i));
    }

    private static boolean readsOwnElements(Node node) {
        return node.inputs().stream()
                .allMatch(input -> input.isScalar() || input.shape().equals(node.shape()));
    }

    /** One label for some consecutive elements together. */
    private long ofRun(long start, Node node, int from, int count) {
        long label = start;
        for (int i = from; i < from + count; i++) {
            label = mix(label, of(node, i));
        }
        return label;
    }

    private static long[] each(Node node, IntToLongFunction label) {
        long[] labels = IntStream.range(0, node.size()).mapToLong(label).toArray();
        return Arrays.stream(labels).allMatch(one -> one == labels[0]) ? Arrays.copyOf(labels, 1) : labels;
    }

    static long mix(long label, long next) {
        return new SplittableRandom(new SplittableRandom(label).nextLong() ^ next).nextLong();
    }
}
