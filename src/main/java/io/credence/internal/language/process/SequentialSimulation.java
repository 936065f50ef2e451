package io.credence.internal.language.process;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.List;

/**
 * Of length scales and a vector: the values of a process of variance 1 at its knots. The vector has those of the first
 * few, and white noise for the rest.
 */
record SequentialSimulation(Kernel kernel, Knots knots, int known) implements Op {
    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.vector(knots.size()), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Kriging kriging = Kriging.of(kernel, knots);
        double[] given = binding.input(1);
        double[] out = binding.out();
        return () -> {
            kriging.use(binding.input(0));
            System.arraycopy(given, 0, out, 0, known);
            for (int i = known; i < out.length; i++) {
                int[] neighbours = knots.neighbours()[i];
                double value = given[i] * kriging.solve(i, neighbours);
                for (int j = 0; j < neighbours.length; j++) {
                    value += kriging.weights()[j] * out[neighbours[j]];
                }
                out[i] = value;
            }
        };
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public double work(Node node) {
        return Kriging.work(knots, known);
    }

    @Override
    public String symbol() {
        return "kriged";
    }
}
