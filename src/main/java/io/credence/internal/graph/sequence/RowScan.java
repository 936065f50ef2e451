package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recurrence with any body. Its inputs are the initial state, a row for each step, and what the body captured. */
record RowScan(Body body, Shape shape) implements Scan {
    static Node of(Node next, Node state, Node input, Node initial, Node inputs, Shape shape) {
        Body.Closure closure = Body.close(next, List.of(state, input));
        return new RowScan(closure.body(), shape).apply(closure.after(List.of(initial, inputs)));
    }

    @Override
    public Runnable bind(Binding binding) {
        Map<Node, double[]> arrays = body.arrays(binding.inputs(), 2);
        Routine step = binding.backend().bind(List.of(body.result()), arrays, binding.rng());
        Position position = new Position(arrays, body, binding, binding.out());
        double[] next = step.output(0);
        double[] out = binding.out();
        return () -> {
            for (int t = 0; t < shape.rows(); t++) {
                position.moveTo(t);
                step.run();
                System.arraycopy(next, 0, out, t * next.length, next.length);
            }
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        List<Integer> active = body.active(node.inputs());
        if (!active.contains(input)) {
            return null;
        }
        List<Node> inputs = new ArrayList<>(node.inputs());
        inputs.addAll(List.of(node, adjoint));
        Node all = new Backward(body, active, shape.rows()).apply(inputs);
        return Gather.slice(
                all, body.start(node.inputs(), input), node.input(input).shape());
    }

    /** Loads the body's state and input for one step. */
    private static final class Position {
        private final double[] state;
        private final double[] row;
        private final double[] initial;
        private final double[] rows;
        private final double[] states;

        Position(Map<Node, double[]> arrays, Body body, Binding binding, double[] states) {
            this.state = Body.array(arrays, body.slot(0));
            this.row = Body.array(arrays, body.slot(1));
            this.initial = binding.input(0);
            this.rows = binding.input(1);
            this.states = states;
        }

        void moveTo(int t) {
            System.arraycopy(t == 0 ? initial : states, Math.max(0, t - 1) * state.length, state, 0, state.length);
            System.arraycopy(rows, t * row.length, row, 0, row.length);
        }
    }

    /** The gradients in the active inputs, end to end, from the scan's inputs, its states and their adjoint. */
    private record Backward(Body body, List<Integer> active, int steps) implements Op {
        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(
                    this,
                    Shape.vector(
                            active.stream().mapToInt(i -> inputs.get(i).size()).sum()),
                    inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            Map<Node, double[]> arrays = body.arrays(binding.inputs(), 2);
            Node weights = Variable.placeholder("adjoint", body.result().shape());
            double[] carried = new double[weights.size()];
            arrays.put(weights, carried);
            List<Node> slots = Stream.concat(Stream.of(0), active.stream().filter(i -> i > 0))
                    .map(body::slot)
                    .toList();
            Routine step = binding.backend()
                    .bind(Gradient.pullBackWhereUsed(body.result(), weights, slots), arrays, binding.rng());
            Position position = new Position(
                    arrays, body, binding, binding.input(body.slots().size()));
            double[] adjoint = binding.input(body.slots().size() + 1);
            double[] ofState = step.output(0);
            double[] out = binding.out();
            int first = active.contains(0) ? carried.length : 0;
            int rowOutput = active.contains(1) ? 1 : -1;
            return () -> {
                Arrays.fill(out, 0);
                for (int t = steps - 1; t >= 0; t--) {
                    for (int j = 0; j < carried.length; j++) {
                        carried[j] = adjoint[t * carried.length + j] + (t == steps - 1 ? 0 : ofState[j]);
                    }
                    position.moveTo(t);
                    step.run();
                    int start = first;
                    for (int k = 1; k < slots.size(); k++) {
                        double[] share = step.output(k);
                        add(share, out, k == rowOutput ? start + t * share.length : start);
                        start += k == rowOutput ? steps * share.length : share.length;
                    }
                }
                System.arraycopy(ofState, 0, out, 0, first);
            };
        }

        private static void add(double[] share, double[] out, int start) {
            for (int j = 0; j < share.length; j++) {
                out[start + j] += share[j];
            }
        }

        @Override
        public boolean isDifferentiableIn(int input) {
            return false;
        }

        @Override
        public String symbol() {
            return "scanGradient";
        }
    }
}
