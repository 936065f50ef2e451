package io.credence.internal.graph.rewrite;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Some elements of an expression, computed from only the elements that they need, so that its form is kept. */
public final class Picking {
    private Picking() {}

    /** The elements of a vector at these rows. A number stays as it is. */
    public static Node of(Node vector, Indices rows) {
        List<Node> order = Graphs.order(List.of(vector));
        Set<Node> needed = new HashSet<>(List.of(vector));
        for (int i = order.size() - 1; i >= 0; i--) {
            if (needed.contains(order.get(i))) {
                needed.addAll(alongside(order.get(i)));
            }
        }
        Map<Node, Node> picked = new IdentityHashMap<>();
        for (Node node : order) {
            if (needed.contains(node)) {
                picked.put(node, pick(node, rows, picked));
            }
        }
        return Objects.requireNonNull(picked.get(vector));
    }

    /** The elements of an array of any shape at these offsets, always as a vector. */
    public static Node asVector(Node array, Indices offsets) {
        return array.shape().rank() == 1
                ? of(array, offsets).broadcast(Shape.vector(offsets.count()))
                : Gather.of(array, offsets);
    }

    /** The inputs whose every element goes into the same element of the node, and no other. */
    private static List<Node> alongside(Node node) {
        if (node.isScalar()) {
            return List.of();
        }
        return node.op() instanceof Pointwise
                ? node.inputs()
                : node.op() == Lookup.LOOKUP ? List.of(node.input(1)) : List.of();
    }

    private static Node pick(Node node, Indices rows, Map<Node, Node> picked) {
        if (node.isScalar()) {
            return node;
        }
        List<Node> inputs = Graphs.imagesOf(alongside(node), picked);
        if (!inputs.isEmpty()) {
            return node.op() == Lookup.LOOKUP ? Lookup.of(node.input(0), inputs.get(0)) : node.with(inputs);
        }
        if (node.op() == MatrixProduct.PRODUCT && node.input(0).shape().rank() == 2) {
            return MatrixProduct.of(Gather.rows(node.input(0), rows), node.input(1));
        }
        return Gather.of(node, rows);
    }
}
