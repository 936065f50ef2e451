package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * A recurrence in one number. Its inputs are the initial state, some series, and what the body captured. Once the
 * states are known all steps can be taken at once, so the gradient is array operations and one linear recurrence.
 */
record NumberScan(Body body, int series, Shape shape) implements Scan {

    @Override
    public Runnable bind(Binding binding) {
        Map<Node, double[]> arrays = body.arrays(binding.inputs(), 1 + series);
        Routine step = binding.backend().bind(List.of(body.result()), arrays, binding.rng());
        double[][] slots = body.slots().stream().map(arrays::get).toArray(double[][]::new);
        double[][] inputs = binding.inputs();
        double[] state = slots[0];
        double[] next = step.output(0);
        double[] out = binding.out();
        return () -> {
            state[0] = inputs[0][0];
            for (int i = 0; i < out.length; i++) {
                for (int k = 1; k <= series; k++) {
                    slots[k][0] = inputs[k][i];
                }
                step.run();
                out[i] = next[0];
                state[0] = next[0];
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        List<Node> wide = new ArrayList<>(body.slots());
        Map<Node, Node> widened = new IdentityHashMap<>();
        Map<Node, Node> actual = new IdentityHashMap<>();
        Shape allButOne = Shape.vector(shape.size() - 1);
        for (int i = 0; i < wide.size(); i++) {
            if (i <= series) {
                wide.set(i, Variable.placeholder("steps", shape));
                widened.put(body.slot(i), wide.get(i));
            }
            actual.put(wide.get(i), node.input(i));
        }
        actual.put(wide.get(0), Concat.of(List.of(node.input(0), Gather.slice(node, 0, allButOne))));
        Node steps = Graphs.substitute(body.result(), widened).broadcast(shape);
        Node slopes = Gradient.of(steps.sum(), List.of(wide.get(0))).get(0);
        Node given = Variable.placeholder("adjoint", shape);
        actual.put(given, adjoint);
        Node ofStates = LinearRecurrence.BACKWARD.of(Gather.slice(slopes, 1, allButOne), given);
        Node share = input == 0
                ? Gather.slice(ofStates, 0, Shape.SCALAR).weigh(Gather.slice(slopes, 0, Shape.SCALAR))
                : Gradient.pullBackWhereUsed(steps, ofStates, List.of(wide.get(input)))
                        .get(0);
        return Graphs.substitute(share, actual);
    }
}
