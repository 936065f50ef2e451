package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Backend;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The solution of y′ = f(t, y), with a row for each time. Its inputs are the initial state, the start followed by the
 * times, and what the rate captured. Where there is no solution it is NaN.
 */
public final class Ode implements Op {
    private static final String TOO_FAST = ": the solution turns too often for so long a span. Split the span, loosen"
            + " the tolerance, or keep the rates lower by their priors";

    private final Body body;
    private final double tolerance;

    private Ode(Body body, double tolerance) {
        this.body = body;
        this.tolerance = tolerance;
    }

    /** Refuses bad times, and constants for which there is no solution. */
    public static Node of(Node initial, double start, double[] times, double tolerance, BinaryOperator<Node> rate) {
        if (!(tolerance >= 1e-13 && tolerance <= 0.01)) {
            throw new IllegalArgumentException("tolerance is " + tolerance + ", but ode takes 1e-13 to 0.01.");
        }
        Node state = Variable.placeholder("state", initial.shape());
        Node time = Variable.placeholder("time", Shape.SCALAR);
        Node change = rate.apply(time, state);
        if (!change.shape().equals(initial.shape())) {
            throw new IllegalArgumentException("The rate of ode gives " + change.shape() + ", but the initial state is "
                    + initial.shape() + ". Return one rate for each element of the state.");
        }
        Body.Closure closure = Body.close(change, List.of(state, time));
        Ode ode = new Ode(closure.body(), tolerance);
        List<Node> inputs = closure.after(List.of(initial, clock(start, times)));
        Node solution = ode.apply(inputs);
        if (solution.isConstant() && Arrays.stream(solution.values()).anyMatch(Double::isNaN)) {
            throw new IllegalArgumentException(
                    ode.failure(inputs.stream().map(Node::values).toArray(double[][]::new)) + ".");
        }
        return solution;
    }

    /** The same graph, in which a system whose sensitivities are solved for is not solved again without them. */
    public static List<Node> solvedOnce(List<Node> roots) {
        Map<List<Object>, Node> augmented = new HashMap<>();
        for (Node node : Graphs.order(roots)) {
            if (node.op() instanceof Sensitivities sensitivities) {
                augmented.put(List.of(sensitivities.body(), node.inputs()), node);
            }
        }
        if (augmented.isEmpty()) {
            return roots;
        }
        return Graphs.rewrite(roots, (old, node) -> {
            Node solved = old.op() instanceof Ode ode ? augmented.get(List.of(ode.body, old.inputs())) : null;
            return solved == null
                    ? node
                    : Columns.slice(solved.with(node.inputs()), 0, node.shape().columns());
        });
    }

    private static Node clock(double start, double[] times) {
        if (!Double.isFinite(start)) {
            throw new IllegalArgumentException("start is " + start + ", but ode takes a finite number.");
        }
        for (int i = 0; i < times.length; i++) {
            double before = i == 0 ? start : times[i - 1];
            if (!(times[i] >= before && Double.isFinite(times[i]))) {
                throw new IllegalArgumentException("times[" + i + "] is " + Notation.of(times[i]) + " and follows "
                        + Notation.of(before) + ", but ode takes finite times in order from the start. Sort them.");
            }
        }
        return Constant.of(DoubleStream.concat(DoubleStream.of(start), Arrays.stream(times))
                .toArray());
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(
                this, Shape.matrix(inputs.get(1).size() - 1, inputs.get(0).size()), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Integrator solver = solver(binding.inputs(), binding.backend());
        return () -> solver.solve(binding.input(0), binding.input(1), binding.out());
    }

    private Integrator solver(double[][] inputs, Backend backend) {
        Rate rate = rate(body, body.result(), inputs, backend);
        return new Integrator(rate, inputs[0].length, inputs[0].length, tolerance, switchTimes(body));
    }

    /** The constants that the rate compares the time with, in order. A step across two could miss a whole pulse. */
    static double[] switchTimes(Body body) {
        Node time = body.slot(1);
        return Graphs.order(List.of(body.result())).stream()
                .filter(node -> node.op() instanceof Binary binary
                        && binary.isComparison()
                        && node.inputs().contains(time))
                .flatMap(comparison -> comparison.inputs().stream().filter(Node::isConstant))
                .flatMapToDouble(constant -> Arrays.stream(constant.values()))
                .sorted()
                .toArray();
    }

    /** An expression of the body's slots, as a function of the time and the leading elements of an array. */
    static Rate rate(Body body, Node expression, double[][] inputs, Backend backend) {
        Map<Node, double[]> arrays = body.arrays(inputs, 2);
        double[] state = Body.array(arrays, body.slot(0));
        double[] now = Body.array(arrays, body.slot(1));
        Routine routine = backend.bind(List.of(expression), arrays, Rng.of(0));
        double[] result = routine.output(0);
        return (time, y, out) -> {
            now[0] = time;
            System.arraycopy(y, 0, state, 0, state.length);
            routine.run();
            System.arraycopy(result, 0, out, 0, result.length);
        };
    }

    @Override
    public @Nullable String failure(double[][] inputs) {
        Integrator solver = solver(inputs, Evaluator::bind);
        double[] out = new double[(inputs[1].length - 1) * inputs[0].length];
        return switch (solver.solve(inputs[0], inputs[1], out)) {
            case SOLVED -> null;
            case EXHAUSTED ->
                "ode reached only time " + (float) solver.time() + " in " + Integrator.MOST_STEPS + " steps" + TOO_FAST;
            case UNBOUNDED ->
                "The solution of ode blows up or is undefined near time " + (float) solver.time()
                        + ". Check the signs in the rate, and keep the parameters from such values by their priors";
        };
    }

    /** A reader of live inputs that speaks up where they take over half of the steps allowed. */
    public Supplier<Optional<String>> strain(double[][] inputs, Backend backend) {
        Integrator solver = solver(inputs, backend);
        double[] out = new double[(inputs[1].length - 1) * inputs[0].length];
        return () -> {
            solver.solve(inputs[0], inputs[1], out);
            return solver.steps() <= Integrator.MOST_STEPS / 2
                    ? Optional.empty()
                    : Optional.of("At some draws ode takes " + solver.steps() + " of the " + Integrator.MOST_STEPS
                            + " steps allowed, so values that need more may be missing from the posterior" + TOO_FAST
                            + ".");
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        List<Integer> active = body.active(node.inputs());
        if (!active.contains(input)) {
            return null;
        }
        Node solution = new Sensitivities(body, active, tolerance).apply(node.inputs());
        Node gradients = MatrixProduct.of(
                Sensitivities.slopes(solution, node.shape()), adjoint.reshape(Shape.vector(node.size())));
        return Gather.slice(
                gradients, body.start(node.inputs(), input), node.input(input).shape());
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return body.isDifferentiableIn(input == 1 ? 0 : input);
    }

    @Override
    public String symbol() {
        return "ode";
    }
}
