package io.credence.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Walks over a graph. None of them recurses, so depth is no limit. */
public final class Graphs {
    /** An analysis that does recurse treats a node deeper than this as having no structure. */
    public static final int DEEPEST_RECURSION = 300;

    private Graphs() {}

    /** Every node that the roots need, each after its inputs. */
    public static List<Node> order(Collection<Node> roots) {
        return order(roots, node -> false);
    }

    /** The same, without looking at the inputs of nodes that pass the test. */
    public static List<Node> order(Collection<Node> roots, Predicate<Node> isLeaf) {
        List<Node> order = new ArrayList<>();
        Map<Node, Boolean> finished = new IdentityHashMap<>();
        Deque<Node> pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.peek();
            Boolean state = finished.get(node);
            if (state == null) {
                finished.put(node, false);
                for (int i = isLeaf.test(node) ? -1 : node.inputs().size() - 1; i >= 0; i--) {
                    pending.push(node.input(i));
                }
            } else {
                pending.pop();
                if (!state) {
                    finished.put(node, true);
                    order.add(node);
                }
            }
        }
        return order;
    }

    /** The variables that the roots read, in the order first met. */
    public static List<Node> variables(Collection<Node> roots) {
        return order(roots).stream()
                .filter(node -> node.op() instanceof Variable)
                .toList();
    }

    /** Those of the ordered nodes that are a source or read one. */
    public static Set<Node> dependents(List<Node> order, Predicate<Node> isSource) {
        Set<Node> dependents = new HashSet<>();
        for (Node node : order) {
            boolean depends = isSource.test(node);
            for (int i = 0; i < node.inputs().size() && !depends; i++) {
                depends = dependents.contains(node.input(i));
            }
            if (depends) {
                dependents.add(node);
            }
        }
        return dependents;
    }

    /** The largest parts of an expression that read none of these variables. */
    public static List<Node> freeOf(Node result, List<Node> variables) {
        List<Node> order = order(List.of(result));
        Set<Node> bound = dependents(order, variables::contains);
        return Stream.concat(
                        order.stream().filter(bound::contains).flatMap(node -> node.inputs().stream()),
                        Stream.of(result))
                .filter(node -> !bound.contains(node))
                .distinct()
                .toList();
    }

    /** Rebuilds the graph from its leaves up. The rule sees each old node, and that node on its new inputs. */
    public static List<Node> rewrite(List<Node> roots, BinaryOperator<Node> rule) {
        return rewrite(roots, node -> false, rule);
    }

    /** The same, without looking at the inputs of nodes that pass the test. */
    public static List<Node> rewrite(List<Node> roots, Predicate<Node> isLeaf, BinaryOperator<Node> rule) {
        Map<Node, Node> rewritten = new IdentityHashMap<>();
        for (Node node : order(roots, isLeaf)) {
            Node rebuilt = isLeaf.test(node) ? node : node.with(imagesOf(node.inputs(), rewritten));
            rewritten.put(node, rule.apply(node, rebuilt));
        }
        return imagesOf(roots, rewritten);
    }

    public static List<Node> substitute(List<Node> roots, Map<Node, Node> replacements) {
        return rewrite(roots, (old, rebuilt) -> replacements.getOrDefault(old, rebuilt));
    }

    public static Node substitute(Node root, Map<Node, Node> replacements) {
        return substitute(List.of(root), replacements).get(0);
    }

    public static <T> List<T> imagesOf(List<Node> nodes, Map<Node, T> images) {
        List<T> result = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            result.add(Objects.requireNonNull(images.get(node)));
        }
        return result;
    }

    /** An equivalent graph in which each distinct subexpression is one node. */
    public static List<Node> share(List<Node> roots) {
        Map<List<Object>, Node> distinct = new HashMap<>();
        Map<Node, Node> shared = new IdentityHashMap<>();
        for (Node node : order(roots)) {
            List<Node> inputs = imagesOf(node.inputs(), shared);
            Node twin = distinct.computeIfAbsent(
                    List.of(node.op(), inputs),
                    key -> inputs.equals(node.inputs()) ? node : new Node(node.op(), node.shape(), inputs));
            shared.put(node, twin);
        }
        return imagesOf(roots, shared);
    }
}
