package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A dear function of one array that seldom changes. It is computed again only when that has. */
record Remembered(Node argument, Node body) implements Op {
    /** The function of the input, which must read no other variable. */
    static Node of(Node input, UnaryOperator<Node> function) {
        Node argument = Variable.placeholder("argument", input.shape());
        return new Remembered(argument, function.apply(argument)).apply(List.of(input));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, body.shape(), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] input = binding.input(0);
        double[] last = new double[input.length];
        Arrays.fill(last, Double.NaN);
        Routine routine = binding.backend().bind(List.of(body), Map.of(argument, last), binding.rng());
        return () -> {
            if (!Arrays.equals(input, last)) {
                System.arraycopy(input, 0, last, 0, last.length);
                routine.run();
            }
            System.arraycopy(routine.output(0), 0, binding.out(), 0, binding.out().length);
        };
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public String symbol() {
        return "remembered";
    }
}
