package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.constraint.Bounds;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How far a log density is from being finite, element by element: the distance by which the comparisons behind it fail
 * (Korel 1990). Conditions that must all hold add their distances, and of alternatives the nearest counts.
 */
final class Violation {
    private final Map<Node, Node> fromFinite = new IdentityHashMap<>();
    private final Map<Node, Node> fromPositive = new IdentityHashMap<>();
    private final Map<Node, Node> fromZero = new IdentityHashMap<>();

    /** In the shape of the log density. It is 0 where that is finite, and where no comparison is to blame. */
    Node of(Node logDensity) {
        return once(
                fromFinite,
                logDensity,
                x -> Where.of(Binary.GREATER.of(Bounds.INFINITY, Unary.ABS.of(x)), Node.ZERO, ofInfinite(x)));
    }

    private Node ofInfinite(Node x) {
        Op op = x.op();
        if (op == Binary.GUARD) {
            return toBe(true, x.input(0)).plus(of(x.input(1)));
        }
        if (op == Unary.LOG) {
            return toBe(true, x.input(0));
        }
        if (op == Unary.LOG1P) {
            return toBe(false, x.input(0).neg());
        }
        if (op == Where.WHERE) {
            return eitherBranch(x, this::of);
        }
        if (op instanceof Pointwise) {
            return x.inputs().stream().map(this::of).reduce(Node.ZERO, Node::plus);
        }
        return rearranges(op) || op instanceof Sum || op instanceof Scatter ? onInputs(x, this::of) : Node.ZERO;
    }

    /** How far a condition or a probability is from being true, which is positive, or from being false. */
    private Node toBe(boolean wanted, Node condition) {
        return once(wanted ? fromPositive : fromZero, condition, x -> {
            Node holds = wanted ? Binary.GREATER.of(x, Node.ZERO) : Binary.GREATER.of(Node.ONE, x);
            return Where.of(holds, Node.ZERO, toBecome(wanted, x));
        });
    }

    private Node toBecome(boolean wanted, Node x) {
        Op op = x.op();
        if (x.isConstant()) {
            return Bounds.INFINITY;
        }
        if (op instanceof Binary comparison && comparison.isComparison()) {
            return gap(x.input(0).minus(x.input(1)));
        }
        if (op == Binary.SUBTRACT && x.input(0).is(1)) {
            return toBe(!wanted, x.input(1));
        }
        if (op == Where.WHERE) {
            return eitherBranch(x, branch -> toBe(wanted, branch));
        }
        boolean and = op == Binary.MULTIPLY || op == Binary.WEIGH || op == Binary.MIN;
        boolean or = op == Binary.ADD || op == Binary.MAX;
        if ((and || or) && x.inputs().stream().allMatch(input -> input.range().isNonNegative())) {
            return (and == wanted ? Binary.ADD : Binary.MIN).of(toBe(wanted, x.input(0)), toBe(wanted, x.input(1)));
        }
        return rearranges(op) ? onInputs(x, input -> toBe(wanted, input)) : gap(x);
    }

    /** A whole number that must pass another is a step away even when they tie. */
    private static Node gap(Node difference) {
        return Unary.ABS.of(difference).plus(difference.range().whole() ? 1 : 0);
    }

    private Node eitherBranch(Node where, UnaryOperator<Node> distance) {
        Node taken = Where.indicator(where.input(0));
        return Binary.MIN.of(
                toBe(true, taken).plus(distance.apply(where.input(1))),
                toBe(false, taken).plus(distance.apply(where.input(2))));
    }

    private static boolean rearranges(Op op) {
        return op instanceof Gather || op instanceof Broadcast || op instanceof Reshape || op instanceof Concat;
    }

    private static Node onInputs(Node x, UnaryOperator<Node> distance) {
        List<Node> inputs = x.inputs().stream().map(distance).toList();
        return x.with(inputs);
    }

    private static Node once(Map<Node, Node> known, Node x, UnaryOperator<Node> distance) {
        Node found = known.get(x);
        if (found == null) {
            found = (x.depth() > Graphs.DEEPEST_RECURSION ? Node.ZERO : distance.apply(x)).broadcast(x.shape());
            known.put(x, found);
        }
        return found;
    }
}
