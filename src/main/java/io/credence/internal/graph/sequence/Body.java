package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An expression as a function of some placeholders. Whatever else it reads is computed once, outside the loop, and
 * comes in through a further placeholder. Equal only to itself.
 */
final class Body {
    /** A body, and the outer nodes that its further placeholders stand for. */
    record Closure(Body body, List<Node> captured) {
        List<Node> after(List<Node> leading) {
            return Stream.concat(leading.stream(), captured.stream()).toList();
        }
    }

    private final List<Node> slots;
    private final Node result;
    private final Set<Node> blocked;

    private Body(List<Node> slots, Node result) {
        this.slots = slots;
        this.result = result;
        this.blocked = Gradient.blockedVariables(List.of(result));
    }

    /** The first argument is the state that one step hands to the next. */
    static Closure close(Node result, List<Node> arguments) {
        List<Node> captured = Graphs.freeOf(result, arguments).stream()
                .filter(node -> !node.isConstant())
                .toList();
        List<Node> slots = new ArrayList<>(arguments);
        Map<Node, Node> replacements = new IdentityHashMap<>();
        for (Node node : captured) {
            Node slot = Variable.placeholder("captured", node.shape());
            slots.add(slot);
            replacements.put(node, slot);
        }
        return new Closure(new Body(slots, Graphs.substitute(result, replacements)), captured);
    }

    List<Node> slots() {
        return slots;
    }

    Node slot(int index) {
        return slots.get(index);
    }

    Node result() {
        return result;
    }

    /** Every slot reaches later steps through the state, so a jump in that hides them all. */
    boolean isDifferentiableIn(int slot) {
        return !blocked.contains(slot(0)) && !blocked.contains(slot(slot));
    }

    /** The positions of those inputs, one for each slot, in which a gradient may be asked for. */
    List<Integer> active(List<Node> inputs) {
        return IntStream.range(0, slots.size())
                .filter(i -> !inputs.get(i).isConstant() && isDifferentiableIn(i))
                .boxed()
                .toList();
    }

    /** Where an input's elements start when those of the active inputs are laid end to end. */
    int start(List<Node> inputs, int input) {
        return active(inputs).stream()
                .filter(i -> i < input)
                .mapToInt(i -> inputs.get(i).size())
                .sum();
    }

    /** A fresh array for each of the first slots, which the loop fills, and the node's own inputs for the rest. */
    Map<Node, double[]> arrays(double[][] inputs, int filled) {
        Map<Node, double[]> arrays = new IdentityHashMap<>();
        for (int i = 0; i < slots.size(); i++) {
            arrays.put(slot(i), i < filled ? new double[slot(i).size()] : inputs[i]);
        }
        return arrays;
    }

    static double[] array(Map<Node, double[]> arrays, Node slot) {
        return Objects.requireNonNull(arrays.get(slot));
    }
}
