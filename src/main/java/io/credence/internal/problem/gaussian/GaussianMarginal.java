package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.memory.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The log integral of a Gaussian block, or with {@code ofSlopes} its slopes in all its inputs, end to end. Those are Q,
 * g and c, and then the variables that they are computed from, which are read only where Q has lost its digits.
 */
record GaussianMarginal(GaussianBlock gaussian, List<Node> variables, boolean ofSlopes) implements Op {
    private static final int COEFFICIENTS = 3;

    /** Slopes by Q lose their digits as Q does. Differences then take over, if their factors take no more than this. */
    private static final double MOST_DIFFERENCING = 1e8;

    private static final double STEP = 1e-4;

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, ofSlopes ? Shape.vector(offsetOf(inputs, inputs.size())) : Shape.SCALAR, inputs);
    }

    private static int offsetOf(List<Node> inputs, int input) {
        return inputs.stream().limit(input).mapToInt(Node::size).sum();
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] out = binding.out();
        Point point = new Point(List.of(), binding.rng());
        IntStream.range(0, variables.size())
                .forEach(i -> point.lend(variables.get(i), binding.input(COEFFICIENTS + i)));
        GaussianSolver solver = new GaussianSolver(gaussian, binding.inputs(), point);
        if (!ofSlopes) {
            return () -> out[0] = solver.solve();
        }
        int first = offsetOf(binding.node().inputs(), COEFFICIENTS);
        Lazy<Runnable> differences = Lazy.of(() -> differences(binding, first));
        return () -> {
            boolean solved = Double.isFinite(solver.solve());
            if (solved && solver.slopesAreLost() && (out.length - first) * gaussian.factorCost() <= MOST_DIFFERENCING) {
                Arrays.fill(out, 0);
                differences.get().run();
            } else {
                solver.slopes(out);
                Arrays.fill(out, first, out.length, 0);
                out[first - 1] = 1;
            }
        };
    }

    private Runnable differences(Binding binding, int first) {
        Point moved = new Point(variables, binding.rng());
        GaussianBlock.Conditional conditional = gaussian.at(moved);
        JoinedArrays given =
                new JoinedArrays(Arrays.copyOfRange(binding.inputs(), COEFFICIENTS, binding.inputs().length));
        return () -> {
            new JoinedArrays(moved.parameters()).writeFrom(given);
            for (int k = 0, next = first; k < variables.size(); k++) {
                double[] values = moved.parameters()[k];
                Range range = variables.get(k).range();
                for (int i = 0; i < values.length && !range.whole(); i++) {
                    double value = values[i];
                    double step = STEP
                            * Math.min(Math.min(value - range.lower(), range.upper() - value), 1 + Math.abs(value));
                    values[i] = value + step;
                    double above = conditional.solve();
                    values[i] = value - step;
                    binding.out()[next + i] = (above - conditional.solve()) / (2 * step);
                    values[i] = value;
                }
                next += values.length;
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node slopes = new GaussianMarginal(gaussian, variables, true).apply(node.inputs());
        return adjoint.times(Gather.slice(
                slopes, offsetOf(node.inputs(), input), node.input(input).shape()));
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return !ofSlopes;
    }

    @Override
    public double work(Node node) {
        return gaussian.factorCost();
    }

    @Override
    public String symbol() {
        return "marginal";
    }
}
