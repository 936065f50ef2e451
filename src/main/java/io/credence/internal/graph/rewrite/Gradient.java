package io.credence.internal.graph.rewrite;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Seam;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reverse-mode differentiation, graph to graph. */
public final class Gradient {
    private Gradient() {}

    /** The gradient of a scalar in each variable. */
    public static List<Node> of(Node scalar, List<Node> variables) {
        return pullBack(scalar, Node.ONE, variables);
    }

    /** The gradient of Σ weights · result in each variable, with the weights held fixed. */
    public static List<Node> pullBack(Node result, Node weights, List<Node> variables) {
        return pullBack(result, weights, variables, Set.of());
    }

    /** The same, where an element of weight 0 may have an undefined slope. */
    public static List<Node> pullBackWhereUsed(Node result, Node weights, List<Node> variables) {
        return pullBack(result, weights, variables, Set.of(result));
    }

    private static List<Node> pullBack(Node result, Node weights, List<Node> variables, Set<Node> partlyUsed) {
        List<Node> order = Graphs.order(List.of(result));
        Set<Node> sources = new HashSet<>(variables);
        Set<Node> active = Graphs.dependents(order, sources::contains);
        Map<Node, List<Node>> shares = new IdentityHashMap<>();
        Set<Node> masked = new HashSet<>(partlyUsed);
        shares.put(result, new ArrayList<>(List.of(weights)));
        for (int position = order.size() - 1; position >= 0; position--) {
            Node node = order.get(position);
            if (sources.contains(node) || !active.contains(node) || !shares.containsKey(node)) {
                continue;
            }
            Node adjoint = Scatter.total(shares.get(node));
            for (int i = 0; i < node.inputs().size(); i++) {
                Node input = node.input(i);
                if (!active.contains(input)) {
                    continue;
                }
                boolean mask = masked.contains(node) || node.op().mayIgnore(node, i);
                Node share = share(node, i, adjoint, mask);
                if (share != null) {
                    shares.computeIfAbsent(input, key -> new ArrayList<>()).add(share);
                    if (mask) {
                        masked.add(input);
                    }
                }
            }
        }
        return variables.stream()
                .map(variable ->
                        Scatter.total(shares.getOrDefault(variable, List.of())).broadcast(variable.shape()))
                .toList();
    }

    /** Under a mask, a zero adjoint must win over the NaN or infinite slope of a value that went unused. */
    private static @Nullable Node share(Node node, int input, Node adjoint, boolean masked) {
        if (!(node.op() instanceof Pointwise pointwise)) {
            return node.op().pullBack(node, input, adjoint);
        }
        Node slope = pointwise.slope(node, input);
        if (slope == null) {
            return null;
        }
        Node share = masked ? adjoint.weigh(slope) : adjoint.times(slope);
        return node.input(input).isScalar() ? share.sum() : share;
    }

    /** The variables in which the gradient of these nodes is missing or would mislead. */
    public static Set<Node> blockedVariables(List<Node> roots) {
        List<Node> blocked = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (!seen.add(node) || node.op() == Seam.SEAM) {
                continue;
            }
            // A guard's condition is a wall, which a trajectory is simply turned back from.
            for (int i = node.op() == Binary.GUARD ? 1 : 0; i < node.inputs().size(); i++) {
                (node.op().isDifferentiableIn(i) ? pending : blocked).add(node.input(i));
            }
        }
        return new HashSet<>(Graphs.variables(blocked));
    }
}
