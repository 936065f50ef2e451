package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import java.util.Arrays;
import java.util.List;

/**
 * The chain rule through the legs of an ode. From its {@link Sensitivities} and the adjoint of its solution, it gives a
 * row for each leg: the gradient in each θ, by way of that leg and all that carry on from it.
 */
record LegChain(Timetable timetable) implements Op {
    @Override
    public Node apply(List<Node> inputs) {
        int blocks = inputs.get(0).shape().columns() / inputs.get(1).shape().columns();
        return Node.of(this, Shape.matrix(timetable.legs(), blocks - 1), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] sensitivities = binding.input(0);
        double[] adjoint = binding.input(1);
        double[] out = binding.out();
        int n = binding.node().input(1).shape().columns();
        double[] gradient = new double[binding.node().shape().columns()];
        double[] carried = new double[n];
        return () -> {
            Arrays.fill(carried, 0);
            for (int k = timetable.legs() - 1; k >= 0; k--) {
                Timetable.Leg leg = timetable.leg(k);
                int last = leg.firstRow() + leg.rows() - 1;
                Arrays.fill(gradient, 0);
                for (int row = leg.firstRow(); row <= last; row++) {
                    for (int i = 0; i < n; i++) {
                        double weight = adjoint[row * n + i] + (row == last ? carried[i] : 0);
                        for (int j = 0; weight != 0 && j < gradient.length; j++) {
                            gradient[j] += weight * sensitivities[(row * (gradient.length + 1) + j + 1) * n + i];
                        }
                    }
                }
                System.arraycopy(gradient, 0, out, k * gradient.length, gradient.length);
                timetable.carryBack(k, gradient, carried);
            }
        };
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public String symbol() {
        return "odeChain";
    }
}
