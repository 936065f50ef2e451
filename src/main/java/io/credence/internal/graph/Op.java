package io.credence.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A primitive operation. Two nodes with equal operations and the same inputs are interchangeable. */
public interface Op {
    /** The node for this operation on these inputs, checked and simplified. */
    Node apply(List<Node> inputs);

    /** Code that fills the binding's output from its inputs, allocating nothing. */
    Runnable bind(Binding binding);

    /** The name under which the operation prints. */
    String symbol();

    /** One input's share of the gradient, given the node's own; null where that is zero. */
    default @Nullable Node pullBack(Node node, int input, Node adjoint) {
        throw new IllegalStateException(symbol() + " has no derivative");
    }

    /** False where the input is read by plain Java or through a jump, so that a gradient would mislead. */
    default boolean isDifferentiableIn(int input) {
        return true;
    }

    /** True if elements of the input may go unused, so that a NaN there must stay out of the gradient. */
    default boolean mayIgnore(Node node, int input) {
        return false;
    }

    default Role role(int input) {
        return Role.NONLINEAR;
    }

    /** True if it reads only scales, and changes with each as slowly and steadily as a density does with an sd. */
    default boolean isTame() {
        return false;
    }

    /** Roughly the arithmetic in one run. */
    default double work(Node node) {
        return node.inputs().stream().mapToInt(Node::size).max().orElse(0);
    }

    default Range range(List<Node> inputs) {
        return Range.ANY;
    }

    /**
     * Which elements of the input each element of the result reads: element i reads {@code reads[k][i]} for every k,
     * with -1 for none. Null means that any element may read any.
     */
    default int @Nullable [][] reads(Node node, int input) {
        return null;
    }

    /**
     * Why the result is NaN for these inputs, as a sentence without its full stop; null if it is not, or if nothing is
     * known.
     */
    default @Nullable String failure(double[][] inputs) {
        return null;
    }
}
