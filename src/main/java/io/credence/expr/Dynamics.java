package io.credence.expr;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.sequence.Itinerary;
import io.credence.internal.graph.sequence.Itinerary.Event;
import io.credence.internal.graph.sequence.OdeSystem;
import java.util.ArrayList;
import java.util.List;

/**
 * A system of differential equations, declared once and solved for each of many subjects, with their doses and resets.
 * A system that is linear in its state, and does not read the time, is solved exactly. Immutable.
 */
public final class Dynamics {
    /** The right-hand side of y′ = rate(t, y, own). It is called once, to build an expression. */
    @FunctionalInterface
    public interface Rate {
        /** {@code own} is one subject's row of parameters. Those that all subjects share are simply used. */
        Vec at(Real time, Vec state, Vec own);
    }

    private final Mat initial;
    private final double start;
    private final Mat parameters;
    private final OdeSystem system;
    private final List<Event> events;
    private final Node amounts;

    private Dynamics(Mat initial, double start, Mat parameters, OdeSystem system, List<Event> events, Node amounts) {
        this.initial = initial;
        this.start = start;
        this.parameters = parameters;
        this.system = system;
        this.events = events;
        this.amounts = amounts;
    }

    /**
     * Subjects who each have a row of {@code parameters}. The state at {@code start} is one vector for all, or a matrix
     * with a row for each.
     */
    public static Dynamics of(Expr initial, double start, Mat parameters, Rate rate) {
        return of(initial, start, parameters, Functions.ODE_TOLERANCE, rate);
    }

    /** The same, with this relative error in each step of a system that has no exact solution. */
    public static Dynamics of(Expr initial, double start, Mat parameters, double tolerance, Rate rate) {
        OdeSystem.requireStart(start);
        Expr byRow = initial instanceof Vec shared ? Functions.repeatRows(shared, parameters.rows()) : initial;
        if (!(byRow instanceof Mat rows) || rows.rows() != parameters.rows()) {
            throw new IllegalArgumentException("initial is " + nodeOf(initial).shape() + ", but parameters has "
                    + parameters.rows() + " subjects. Give one vector for all, or a matrix with a row for each.");
        }
        Levels subjects = Levels.agreed(rows.rowLevels, parameters.rowLevels);
        OdeSystem system = new OdeSystem(
                rows.columns(),
                parameters.columns(),
                tolerance,
                (time, state, own) -> nodeOf(rate.at(
                        new Real(time), new Vec(state, rows.columnLevels), new Vec(own, parameters.columnLevels))));
        Mat named = new Mat(nodeOf(rows), subjects, rows.columnLevels);
        return new Dynamics(named, start, parameters, system, List.of(), Constant.of(new double[0]));
    }

    /** With further doses: at {@code times[i]}, this element of the state of {@code subjects[i]} gains its amount. */
    public Dynamics doses(int state, Levels subjects, double[] times, Expr amounts) {
        return with(state, false, subjects, times, amounts);
    }

    /** With further resets: at {@code times[i]}, this element of the state of {@code subjects[i]} takes its value. */
    public Dynamics resets(int state, Levels subjects, double[] times, Expr values) {
        return with(state, true, subjects, times, values);
    }

    private Dynamics with(int state, boolean resets, Levels subjects, double[] times, Expr sizes) {
        Indices.checked(1, i -> state, initial.columns(), "the state");
        int[] codes = codes(subjects, times);
        Shape each = Shape.vector(times.length);
        if (!(sizes instanceof Real) && !nodeOf(sizes).shape().equals(each)) {
            throw new IllegalArgumentException(
                    (resets ? "values" : "amounts") + " is " + nodeOf(sizes).shape() + ", but there are " + times.length
                            + " times. Give one number for all, or one for each time.");
        }
        List<Event> all = new ArrayList<>(events);
        for (int i = 0; i < times.length; i++) {
            all.add(new Event(codes[i], times[i], state, resets));
        }
        return new Dynamics(
                initial,
                start,
                parameters,
                system,
                all,
                Concat.of(List.of(amounts, nodeOf(sizes).broadcast(each))));
    }

    /**
     * The state of {@code subjects[i]} at {@code times[i]}, as row i. Rows may come in any order. Each sees the doses
     * and resets at its own time, which take effect in the order in which they were given.
     */
    public Mat at(Levels subjects, double[] times) {
        Node states = Itinerary.solve(
                system, nodeOf(initial), nodeOf(parameters), start, events, amounts, codes(subjects, times), times);
        return new Mat(states, null, initial.columnLevels);
    }

    /** Each row's subject: by name if the parameters have names, and otherwise by position. */
    private int[] codes(Levels subjects, double[] times) {
        if (initial.rowLevels == null && subjects.size() != initial.rows()) {
            throw new IllegalArgumentException("There are " + subjects.size() + " subjects here, but parameters has "
                    + initial.rows() + " rows and no names. Declare the parameters over Levels.");
        }
        int[] codes = initial.rowLevels == null ? subjects.codes() : subjects.codesIn(initial.rowLevels);
        if (codes.length != times.length) {
            throw new IllegalArgumentException("subjects has " + codes.length + " rows, but times has " + times.length
                    + ". Give the subject of each time.");
        }
        for (int i = 0; i < times.length; i++) {
            if (!(times[i] >= start && Double.isFinite(times[i]))) {
                throw new IllegalArgumentException("times[" + i + "] is " + Notation.of(times[i])
                        + ", but times must be finite, and no earlier than the start, " + Notation.of(start) + ".");
            }
        }
        return codes;
    }
}
