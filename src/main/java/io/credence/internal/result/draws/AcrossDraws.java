package io.credence.internal.result.draws;

import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Computes a few elements for all draws at once. Draw by draw, a prediction for one row is thousands of calls on arrays
 * of one number. Here each element is an array over the draws, and only the elements that are needed are computed.
 */
final class AcrossDraws {
    /** The arrays of all elements together stay within the larger caches. */
    private static final int MOST_VALUES = 1 << 20;

    private record Element(Node node, int offset) {}

    private final Map<Node, List<Trace>> inputs;
    private final Shape lane;
    private final Map<Element, Node> images = new HashMap<>();
    private final Map<Node, Trace> traces = new IdentityHashMap<>();
    private int budget;

    private AcrossDraws(Map<Node, List<Trace>> inputs, int length) {
        this.inputs = inputs;
        this.lane = Shape.vector(length);
        this.budget = MOST_VALUES / length;
    }

    /** By element, chain and draw. Empty if that takes too many elements, or an operation that has none. */
    static Optional<double[][][]> compute(Node root, Map<Node, List<Trace>> inputs, int chains, int length, Rng rng) {
        AcrossDraws across = new AcrossDraws(inputs, length);
        if (root.depth() > Graphs.DEEPEST_RECURSION || root.size() > across.budget) {
            return Optional.empty();
        }
        List<Node> outputs = IntStream.range(0, root.size())
                .mapToObj(i -> across.element(root, i).broadcast(across.lane))
                .toList();
        return across.budget < 0 ? Optional.empty() : Optional.of(across.run(outputs, chains, rng));
    }

    private double[][][] run(List<Node> outputs, int chains, Rng rng) {
        Map<Node, double[]> given = new IdentityHashMap<>();
        traces.keySet().forEach(input -> given.put(input, new double[lane.size()]));
        Routine routine = Evaluator.bind(outputs, given, rng);
        double[][][] results = new double[outputs.size()][chains][];
        for (int chain = 0; chain < chains; chain++) {
            for (Map.Entry<Node, Trace> input : traces.entrySet()) {
                System.arraycopy(input.getValue().chains()[chain], 0, given.get(input.getKey()), 0, lane.size());
            }
            routine.run();
            for (int i = 0; i < results.length; i++) {
                results[i][chain] = routine.output(i).clone();
            }
        }
        return results;
    }

    /** One element over the draws; a scalar if it is the same in all. */
    private Node element(Node node, int offset) {
        Op op = node.op();
        if (budget < 0) {
            return Node.ONE;
        }
        if (op instanceof Constant) {
            return Constant.of(node.values()[offset]);
        }
        if (op instanceof Gather gather) {
            return element(node.input(0), gather.indices().get(offset));
        }
        if (op instanceof Broadcast || op instanceof Reshape) {
            return element(node.input(0), op instanceof Broadcast ? 0 : offset);
        }
        Element key = new Element(node, offset);
        Node image = images.get(key);
        if (image == null) {
            budget--;
            image = computed(node, offset);
            images.put(key, image);
        }
        return image;
    }

    private Node computed(Node node, int offset) {
        Op op = node.op();
        if (op instanceof Variable) {
            Node input = Variable.placeholder(op.symbol(), lane, node.range());
            traces.put(input, Objects.requireNonNull(inputs.get(node)).get(offset));
            return input;
        }
        if (op instanceof Pointwise) {
            return op.apply(operands(node, offset));
        }
        if (op instanceof Draw draw && draw.kind() != null) {
            return draw.kind().of(lane, operands(node, offset));
        }
        if (op == Concat.CONCAT) {
            int part = 0;
            int rest = offset;
            while (rest >= node.input(part).size()) {
                rest -= node.input(part++).size();
            }
            return element(node.input(part), rest);
        }
        if (op == Sum.SUM || op instanceof Scatter) {
            return sum(
                    IntStream.range(0, node.input(0).size())
                            .filter(i -> !(op instanceof Scatter scatter)
                                    || scatter.indices().get(i) == offset),
                    i -> element(node.input(0), i));
        }
        if (op == MatrixProduct.PRODUCT) {
            int inner = node.input(1).shape().rows();
            int width = node.input(1).shape().columns();
            return sum(IntStream.range(0, inner), k -> element(node.input(0), offset / width * inner + k)
                    .times(element(node.input(1), k * width + offset % width)));
        }
        budget = -1;
        return Node.ONE;
    }

    private List<Node> operands(Node node, int offset) {
        List<Node> operands = new ArrayList<>();
        node.inputs().forEach(input -> operands.add(element(input, input.isScalar() ? 0 : offset)));
        return operands;
    }

    private Node sum(IntStream indices, IntFunction<Node> addend) {
        return Sum.all(indices.takeWhile(i -> --budget >= 0).mapToObj(addend).toList());
    }
}
