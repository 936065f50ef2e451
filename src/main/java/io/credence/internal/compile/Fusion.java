package io.credence.internal.compile;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Opaque;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.sequence.Ode;
import io.credence.internal.kernel.Reductions;
import java.util.List;

/** Replaces pairs of array operations by one cheaper kernel. It comes last, since its nodes have no derivative. */
final class Fusion {
    private static final Op DOT = new Opaque("dot", Shape.SCALAR, binding -> {
        double[] a = binding.input(0);
        double[] b = binding.input(1);
        double[] out = binding.out();
        return () -> out[0] = Reductions.dot(a, b);
    });

    private Fusion() {}

    static List<Node> of(List<Node> roots) {
        return Graphs.rewrite(Ode.solvedOnce(roots), (old, node) -> fuse(node));
    }

    private static Node fuse(Node node) {
        if (node.op() != Sum.SUM) {
            return node;
        }
        Node summed = node.input(0);
        if (summed.op() == Unary.SQUARE) {
            return DOT.apply(List.of(summed.input(0), summed.input(0)));
        }
        if (summed.op() == Binary.MULTIPLY && summed.inputs().stream().noneMatch(Node::isScalar)) {
            return DOT.apply(summed.inputs());
        }
        return node;
    }
}
