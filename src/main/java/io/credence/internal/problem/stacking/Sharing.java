package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Node;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Which parts of some statements' expressions are used by more than one. A large shared part is computed once, and
 * reading it anew for each statement would take quadratic time.
 */
final class Sharing {
    /** A scalar this shallow is cheap to repeat in every row, which keeps its structure in sight. */
    private static final int SHALLOW = 8;

    private final Map<Node, Boolean> shared = new IdentityHashMap<>();

    /** Notes one statement's expressions. */
    void add(Collection<Node> roots) {
        Set<Node> met = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node.isConstant() || isShared(node) || !met.add(node)) {
                continue;
            }
            if (!node.isScalar() || node.depth() > SHALLOW) {
                shared.put(node, shared.containsKey(node));
            }
            node.inputs().forEach(pending::push);
        }
    }

    /** True for an array or a deep scalar that several statements use. */
    boolean isShared(Node node) {
        return shared.getOrDefault(node, false);
    }
}
