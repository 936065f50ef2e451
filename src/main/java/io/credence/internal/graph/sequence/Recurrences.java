package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Chooses the fastest form for a recurrence, given as one step from a state and an input. */
public final class Recurrences {
    private Recurrences() {}

    /** The states after each element of a vector. */
    public static Node ofNumbers(Node initial, Node inputs, BinaryOperator<Node> step) {
        Node state = Variable.placeholder("state", Shape.SCALAR);
        Node input = Variable.placeholder("input", Shape.SCALAR);
        Node next = step.apply(state, input);
        if (!worksOnArrays(next, List.of(state, input))) {
            return RowScan.of(next, state, input, initial, inputs, inputs.shape());
        }
        if (Gradient.blockedVariables(List.of(next)).contains(state)) {
            return withInputsHoisted(next, state, input, initial, inputs);
        }
        Node slope = Gradient.of(next, List.of(state)).get(0);
        if (Graphs.variables(List.of(slope)).contains(state)) {
            return withInputsHoisted(next, state, input, initial, inputs);
        }
        List<Node> line = Graphs.substitute(List.of(slope, next), Map.of(state, Node.ZERO, input, inputs));
        Node addends = Concat.of(List.of(initial, line.get(1).broadcast(inputs.shape())));
        return Gather.slice(LinearRecurrence.FORWARD.of(line.get(0), addends), 1, inputs.shape());
    }

    /** The states after each row of a matrix. */
    public static Node ofRows(Node initial, Node inputs, BinaryOperator<Node> step) {
        Node state = Variable.placeholder("state", initial.shape());
        Node input = Variable.placeholder("input", Shape.vector(inputs.shape().columns()));
        Node next = step.apply(state, input);
        if (!next.shape().equals(initial.shape())) {
            throw new IllegalArgumentException("The step of scan gives " + next.shape() + ", but the initial state is "
                    + initial.shape() + ". Return the whole of the next state.");
        }
        return RowScan.of(
                next, state, input, initial, inputs, Shape.matrix(inputs.shape().rows(), initial.size()));
    }

    /** True if putting arrays in place of these numbers computes the expression for each of their elements. */
    private static boolean worksOnArrays(Node result, List<Node> numbers) {
        Set<Node> varying = Graphs.dependents(Graphs.order(List.of(result)), numbers::contains);
        return varying.stream()
                .allMatch(node -> numbers.contains(node)
                        || (node.isScalar() && node.op() instanceof Pointwise)
                        || (node.isScalar() && node.op() == Lookup.LOOKUP && !varying.contains(node.input(0))));
    }

    /** Whatever reads the input but not the state becomes a series, computed beforehand by array operations. */
    private static Node withInputsHoisted(Node next, Node state, Node input, Node initial, Node inputs) {
        Set<Node> readInput = Graphs.dependents(Graphs.order(List.of(next)), node -> node == input);
        List<Node> hoisted = Graphs.freeOf(next, List.of(state)).stream()
                .filter(readInput::contains)
                .toList();
        List<Node> arguments = new ArrayList<>(List.of(state));
        Map<Node, Node> replacements = new IdentityHashMap<>();
        for (Node node : hoisted) {
            Node element = Variable.placeholder("input", Shape.SCALAR);
            arguments.add(element);
            replacements.put(node, element);
        }
        List<Node> leading = new ArrayList<>(List.of(initial));
        Graphs.substitute(hoisted, Map.of(input, inputs))
                .forEach(series -> leading.add(series.broadcast(inputs.shape())));
        Body.Closure closure = Body.close(Graphs.substitute(next, replacements), arguments);
        return new NumberScan(closure.body(), hoisted.size(), inputs.shape()).apply(closure.after(leading));
    }
}
