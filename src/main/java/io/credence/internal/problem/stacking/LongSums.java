package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Sum;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Turns a total that a loop added up, one scalar at a time, into sums over arrays. */
final class LongSums {
    private static final int FEWEST_ADDENDS = 64;

    private LongSums() {}

    /** A replacement for each sum too deep for other analyses to read. {@code order} holds the roots' whole graph. */
    static Map<Node, Node> in(List<Node> order, List<Node> roots, UnaryOperator<Node> variables) {
        // A partial total that something else reads must stay a node of its own.
        Map<Node, Boolean> absorbed = new IdentityHashMap<>();
        roots.stream().filter(LongSums::isSum).forEach(root -> absorbed.put(root, false));
        for (Node node : order) {
            for (Node input : node.inputs()) {
                if (isSum(input)) {
                    absorbed.put(input, isSum(node) && !absorbed.containsKey(input));
                }
            }
        }
        Map<Node, Node> replacements = new IdentityHashMap<>();
        for (Node node : order) {
            if (node.depth() > Graphs.DEEPEST_RECURSION && !absorbed.getOrDefault(node, true)) {
                List<Node> addends = addendsOf(node, absorbed);
                if (addends.size() >= FEWEST_ADDENDS) {
                    replacements.put(node, total(addends, variables));
                }
            }
        }
        return replacements;
    }

    private static boolean isSum(Node node) {
        return node.isScalar() && (node.op() == Binary.ADD || node.op() == Binary.SUBTRACT);
    }

    private static List<Node> addendsOf(Node total, Map<Node, Boolean> absorbed) {
        List<Node> addends = new ArrayList<>();
        Deque<Map.Entry<Node, Boolean>> pending = new ArrayDeque<>(List.of(Map.entry(total, false)));
        while (!pending.isEmpty()) {
            Node node = pending.peek().getKey();
            boolean negated = pending.pop().getValue();
            if (node == total || absorbed.getOrDefault(node, false)) {
                pending.push(Map.entry(node.input(1), negated != (node.op() == Binary.SUBTRACT)));
                pending.push(Map.entry(node.input(0), negated));
            } else {
                addends.add(negated ? node.neg() : node);
            }
        }
        return addends;
    }

    private static Node total(List<Node> addends, UnaryOperator<Node> variables) {
        Sharing sharing = new Sharing();
        addends.forEach(addend -> sharing.add(List.of(addend)));
        Loop loop = new Loop(variables, sharing);
        addends.forEach(loop::add);
        return Sum.all(loop.parts().stream().map(Node::sum).toList());
    }
}
