package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** y′ = f(t, y, own), where each group has its own parameters. It is solved exactly if it can be, or else in steps. */
public final class OdeSystem {
    /** Builds f from its placeholders. */
    @FunctionalInterface
    public interface Equations {
        Node rate(Node time, Node state, Node own);
    }

    /** An exact solution costs the cube of the number of states, so a larger system is quicker in steps. */
    private static final int LARGEST_EXACT = 40;

    private final Node time = Variable.placeholder("time", Shape.SCALAR);
    private final Node state;
    private final Node own;
    private final Node rate;
    private final double tolerance;

    public OdeSystem(int states, int parameters, double tolerance, Equations equations) {
        if (!(tolerance >= 1e-13 && tolerance <= 0.01)) {
            throw new IllegalArgumentException("tolerance is " + tolerance + ", but ode takes 1e-13 to 0.01.");
        }
        this.tolerance = tolerance;
        this.state = Variable.placeholder("state", Shape.vector(states));
        this.own = Variable.placeholder("own", Shape.vector(parameters));
        this.rate = equations.rate(time, state, own);
        if (!rate.shape().equals(state.shape())) {
            throw new IllegalArgumentException("The rate of ode gives " + rate.shape() + ", but the initial state is "
                    + state.shape() + ". Return one rate for each element of the state.");
        }
    }

    /** The solution for one subject, with a row for each time. Refuses times that are out of order. */
    public static Node solve(Node initial, double start, double[] times, double tolerance, BinaryOperator<Node> rate) {
        OdeSystem system = new OdeSystem(initial.size(), 0, tolerance, (time, state, own) -> rate.apply(time, state));
        requireStart(start);
        double[] clock = DoubleStream.concat(DoubleStream.of(start), Arrays.stream(times))
                .toArray();
        for (int i = 0; i < times.length; i++) {
            if (!(times[i] >= clock[i] && Double.isFinite(times[i]))) {
                throw new IllegalArgumentException("times[" + i + "] is " + Notation.of(times[i]) + " and follows "
                        + Notation.of(clock[i]) + ", but ode takes finite times in order from the start. Sort them.");
            }
        }
        return system.solve(
                new Timetable(List.of(new Timetable.Leg(0, clock, 0, new int[0]))),
                initial.reshape(Shape.matrix(1, initial.size())),
                Constant.of(Shape.matrix(1, 0), new double[0]));
    }

    public static void requireStart(double start) {
        if (!Double.isFinite(start)) {
            throw new IllegalArgumentException("start is " + start + ", but ode takes a finite number.");
        }
    }

    /** Refuses constants for which there is no solution. */
    Node solve(Timetable timetable, Node jumps, Node ownByGroup) {
        Node table = coefficients();
        if (table == null) {
            Body.Closure closure = Body.close(rate, List.of(state, time, own));
            // No input feeds the time's slot, since the timetable has the times.
            return checked(
                    new Ode(closure.body(), timetable, tolerance),
                    closure.after(List.of(jumps, Node.ZERO, ownByGroup)));
        }
        Node matrices = Graphs.variables(List.of(table)).contains(own) ? forEachGroup(table, ownByGroup) : table;
        if (table.shape().rows() == state.size()) {
            return checked(new LinearFlow(timetable), List.of(jumps, matrices));
        }
        // A further state, which each leg sets to 1, carries the constant terms.
        Node ones = Node.ONE.broadcast(Shape.matrix(timetable.legs(), 1));
        return Columns.slice(
                checked(new LinearFlow(timetable), List.of(Columns.join(jumps, ones), matrices)), 0, state.size());
    }

    private static Node checked(Op solver, List<Node> inputs) {
        Node solution = solver.apply(inputs);
        if (solution.isConstant() && Arrays.stream(solution.values()).anyMatch(Double::isNaN)) {
            throw new IllegalArgumentException(
                    solver.failure(inputs.stream().map(Node::values).toArray(double[][]::new)) + ".");
        }
        return solution;
    }

    /** A, where the rate is A·y; with b as a further column, over a row of zeros, where it is A·y + b; or else null. */
    private @Nullable Node coefficients() {
        int n = state.size();
        if (n == 0
                || n > LARGEST_EXACT
                || Graphs.variables(List.of(rate)).contains(time)
                || Gradient.blockedVariables(List.of(rate)).contains(state)) {
            return null;
        }
        List<Node> elements = Stream.generate(() -> Variable.placeholder("state", Shape.SCALAR))
                .limit(n)
                .toList();
        Node byElement = Graphs.substitute(rate, Map.of(state, Concat.of(elements)));
        List<Node> slopes = IntStream.range(0, n)
                .mapToObj(i -> Gradient.of(Gather.slice(byElement, i, Shape.SCALAR), elements))
                .flatMap(List::stream)
                .toList();
        if (!Collections.disjoint(Graphs.variables(slopes), elements)) {
            return null;
        }
        Node matrix = Concat.of(slopes).reshape(Shape.matrix(n, n));
        Node inflow = rateAtZero();
        return inflow.is(0)
                ? matrix
                : Scatter.of(
                        Columns.join(matrix, inflow.reshape(Shape.matrix(n, 1))),
                        Indices.run(0, n * (n + 1)),
                        Shape.matrix(n + 1, n + 1));
    }

    private Node rateAtZero() {
        return Graphs.rewrite(List.of(rate), (old, node) -> {
                    boolean vanishes = old == state
                            || IntStream.range(0, node.inputs().size())
                                    .anyMatch(i -> node.op().role(i) == Role.FACTOR
                                            && node.input(i).is(0));
                    return vanishes ? Node.ZERO.broadcast(node.shape()) : node;
                })
                .get(0);
    }

    /** A scan that never reads its state computes a function of each row. */
    private Node forEachGroup(Node table, Node ownByGroup) {
        Shape row = Shape.vector(table.size());
        return RowScan.of(
                table.reshape(row),
                Variable.placeholder("unread", row),
                own,
                Node.ZERO.broadcast(row),
                ownByGroup,
                Shape.matrix(ownByGroup.shape().rows(), row.size()));
    }
}
