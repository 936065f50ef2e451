package io.credence.internal.graph.rewrite;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.draw.Draw;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Lays scalar expressions of one shape side by side, as the rows of one array expression. Expressions are of one shape
 * if they differ only in their constants, their draws, and which element of an array they read.
 */
public final class Lanes {
    private final Map<Node, Integer> shapes = new IdentityHashMap<>();
    private final Map<List<Node>, Node> merged = new HashMap<>();

    public Lanes(List<Node> scalars) {
        Map<Object, Integer> numbers = new HashMap<>();
        for (Node node : Graphs.order(scalars)) {
            shapes.put(node, numbers.computeIfAbsent(describe(node), key -> numbers.size()));
        }
    }

    private Object describe(Node node) {
        if (!node.isScalar() || node.depth() > Graphs.DEEPEST_RECURSION) {
            return node;
        }
        if (node.isConstant() || node.op() instanceof Draw) {
            return node.op().getClass();
        }
        if (node.op() instanceof Gather) {
            return List.of(Gather.class, node.input(0));
        }
        return node.op() instanceof Pointwise ? List.of(node.op(), Graphs.imagesOf(node.inputs(), shapes)) : node;
    }

    /** A number that is the same just for expressions of one shape. */
    public int shapeOf(Node scalar) {
        return Objects.requireNonNull(shapes.get(scalar));
    }

    /** One node whose rows are these, which must be of one shape; a scalar if they are all the same. */
    public Node rows(List<Node> lanes) {
        Node first = lanes.get(0);
        if (lanes.stream()
                .allMatch(lane ->
                        lane == first || (first.isConstant() && Double.compare(lane.value(), first.value()) == 0))) {
            return first;
        }
        if (first.op() instanceof Gather) {
            return Gather.of(first.input(0), Indices.of(lanes.size(), i -> ((Gather)
                            lanes.get(i).op())
                    .indices()
                    .get(0)));
        }
        if (!(first.op() instanceof Pointwise)) {
            return Concat.of(lanes);
        }
        Node known = merged.get(lanes);
        if (known == null) {
            known = first.op()
                    .apply(IntStream.range(0, first.inputs().size())
                            .mapToObj(i -> rows(
                                    lanes.stream().map(lane -> lane.input(i)).toList()))
                            .toList());
            merged.put(lanes, known);
        }
        return known;
    }
}
