package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Point;
import java.util.List;

/**
 * The log density that is left when a Gaussian block is integrated out, as a function of the variables that its terms
 * also read. It is +∞ where rounding breaks the factorisation, as under a scale near 0.
 */
record GaussianMarginal(GaussianBlock gaussian, List<Node> variables) implements Op {
    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.SCALAR, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Point point = new Point(List.of(), binding.rng());
        for (int i = 0; i < variables.size(); i++) {
            point.lend(variables.get(i), binding.input(i));
        }
        GaussianBlock.Conditional conditional = gaussian.at(point);
        double[] out = binding.out();
        return () -> out[0] = conditional.integrate();
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public double work(Node node) {
        return gaussian.cost();
    }

    @Override
    public String symbol() {
        return "marginal";
    }
}
