package io.credence.internal.graph.function;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A formula in x that works element by element, cut down to one element so that a solver can call it for each alone.
 * Whatever it reads apart from x becomes an input of the operation that holds it.
 */
final class ElementFormula {
    private final Node x = Variable.placeholder("x", Shape.SCALAR);
    private final List<Node> inputs = new ArrayList<>();
    private final List<Node> slots = new ArrayList<>();
    private final Node formula;

    ElementFormula(Node whole, Node variable) {
        List<Node> order = Graphs.order(List.of(whole));
        Set<Node> moving = Graphs.dependents(order, node -> node == variable);
        Map<Node, Node> images = new IdentityHashMap<>(Map.of(variable, x));
        for (Node node : order) {
            if (node != variable && moving.contains(node)) {
                List<Node> operands = new ArrayList<>();
                for (Node input : node.inputs()) {
                    boolean isTable = node.op() == Lookup.LOOKUP && operands.isEmpty();
                    operands.add(images.containsKey(input) ? images.get(input) : slot(input, isTable));
                }
                images.put(node, node.op() instanceof Broadcast ? operands.get(0) : node.with(operands));
            }
        }
        formula = images.containsKey(whole) ? images.get(whole) : slot(whole, false);
    }

    private Node slot(Node input, boolean isTable) {
        if (input.isScalar() && input.isConstant()) {
            return input;
        }
        Node slot = Variable.placeholder("input", isTable ? input.shape() : Shape.SCALAR);
        inputs.add(input);
        slots.add(slot);
        return slot;
    }

    List<Node> inputs() {
        return inputs;
    }

    /** The formula on the binding's inputs from this position on. */
    Bound bind(Binding binding, int first) {
        return new Bound(Arrays.copyOfRange(binding.inputs(), first, first + inputs.size()), binding.rng());
    }

    /** The formula for one thread. */
    final class Bound {
        private final double[][] sources;
        private final double[][] values;
        private final double[] point = new double[1];
        private final Routine routine;

        private Bound(double[][] sources, Rng rng) {
            this.sources = sources;
            values = new double[sources.length][];
            Map<Node, double[]> given = new IdentityHashMap<>(Map.of(x, point));
            for (int k = 0; k < sources.length; k++) {
                values[k] = slots.get(k).size() == sources[k].length ? sources[k] : new double[1];
                given.put(slots.get(k), values[k]);
            }
            routine = Evaluator.bind(List.of(formula), given, rng);
        }

        void select(int element) {
            for (int k = 0; k < sources.length; k++) {
                if (values[k] != sources[k]) {
                    values[k][0] = sources[k][element];
                }
            }
        }

        double at(double value) {
            point[0] = value;
            routine.run();
            return routine.output(0)[0];
        }
    }
}
