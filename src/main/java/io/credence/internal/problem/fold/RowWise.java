package io.credence.internal.problem.fold;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An array expression each of whose rows is settled by that row's data alone, so that rows can be compared and picked.
 */
final class RowWise {
    private final Node root;
    private final List<Node> inner;
    private final List<Node> leaves;

    private RowWise(Node root, List<Node> inner, List<Node> leaves) {
        this.root = root;
        this.inner = inner;
        this.leaves = leaves;
    }

    /** Null if some row reads a parameter, or anything else, of its own. */
    static @Nullable RowWise of(Node root) {
        Set<Node> region = new HashSet<>(List.of(root));
        List<Node> inner = new ArrayList<>();
        List<Node> leaves = new ArrayList<>();
        List<Node> order = Graphs.order(List.of(root));
        Collections.reverse(order);
        for (Node node : order) {
            if (node.isScalar() || !region.contains(node)) {
                continue;
            }
            if (node.op() instanceof Pointwise) {
                inner.add(node);
                region.addAll(node.inputs());
            } else if (node.isConstant() || node.op() instanceof Gather || isDesignProduct(node)) {
                leaves.add(node);
            } else {
                return null;
            }
        }
        Collections.reverse(inner);
        return new RowWise(root, inner, leaves);
    }

    /** True for X·β, where X is data. */
    static boolean isDesignProduct(Node node) {
        return node.op() == MatrixProduct.PRODUCT
                && node.input(0).op() instanceof Constant
                && node.input(1).shape().rank() == 1;
    }

    boolean isArithmetic() {
        return inner.stream().allMatch(node -> node.op().role(0) != Role.NONLINEAR);
    }

    /** True if rows differ only by the indices that they look up. */
    boolean isByGroup() {
        return leaves.stream().allMatch(leaf -> leaf.op() instanceof Gather);
    }

    /** Splits the groups until this expression is the same on all rows of each; false if that makes too many. */
    boolean refine(RowGroups groups) {
        for (Node leaf : leaves) {
            if (leaf.op() instanceof Gather gather) {
                if (!groups.refine(gather.indices()::get)) {
                    return false;
                }
                continue;
            }
            Node data = leaf.isConstant() ? leaf : leaf.input(0);
            double[] values = data.values();
            int width = data.size() / leaf.size();
            for (int j = 0; j < width; j++) {
                int column = j;
                if (!groups.refine(row -> Double.doubleToLongBits(values[row * width + column]))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** The expression on these rows only. */
    Node select(Indices rows) {
        Map<Node, Node> selected = new IdentityHashMap<>();
        for (Node leaf : leaves) {
            selected.put(
                    leaf,
                    isDesignProduct(leaf)
                            ? MatrixProduct.of(Gather.rows(leaf.input(0), rows), leaf.input(1))
                            : Gather.of(leaf, rows));
        }
        for (Node node : inner) {
            selected.put(
                    node,
                    node.with(node.inputs().stream()
                            .map(input -> selected.getOrDefault(input, input))
                            .toList()));
        }
        return selected.getOrDefault(root, root);
    }
}
