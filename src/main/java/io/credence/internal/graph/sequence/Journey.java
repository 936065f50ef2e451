package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Backend;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.algebra.Bracket;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Takes an {@link Integrator} through the legs of a timetable, with the sensitivities of each leg or without. */
final class Journey {
    private final Timetable timetable;
    private final double[] jumps;
    private final double[] ownByGroup;
    private final double[] own;
    private final double[] start;
    private final Integrator integrator;
    private int mostSteps;

    /**
     * @param expression of the body's slots
     * @param rate makes the rate of all that is solved for, from that expression as a function of time and state
     * @param start all that is solved for at the start of a leg; the state at its front is overwritten
     */
    Journey(Ode ode, double[][] inputs, Backend backend, Node expression, UnaryOperator<Rate> rate, double[] start) {
        Body body = ode.body();
        Map<Node, double[]> arrays = body.arrays(inputs, 3);
        double[] state = Body.array(arrays, body.slot(0));
        double[] now = Body.array(arrays, body.slot(1));
        Routine routine = backend.bind(List.of(expression), arrays, Rng.of(0));
        double[] result = routine.output(0);
        Rate plain = (time, y, out) -> {
            now[0] = time;
            System.arraycopy(y, 0, state, 0, state.length);
            routine.run();
            System.arraycopy(result, 0, out, 0, result.length);
        };
        this.timetable = ode.timetable();
        this.jumps = inputs[0];
        this.ownByGroup = inputs[2];
        this.own = Body.array(arrays, body.slot(2));
        this.start = start;
        this.integrator =
                new Integrator(rate.apply(plain), state.length, start.length, ode.tolerance(), switchTimes(body));
    }

    /** The constants at which the rate changes its formula, in order. A step across two could miss a whole pulse. */
    private static double[] switchTimes(Body body) {
        return Graphs.order(List.of(body.result())).stream()
                .filter(node ->
                        node.op() == Bracket.BRACKET || (node.op() instanceof Binary binary && binary.isComparison()))
                .filter(node -> node.inputs().contains(body.slot(1)))
                .flatMap(comparison -> comparison.inputs().stream().filter(Node::isConstant))
                .flatMapToDouble(constant -> Arrays.stream(constant.values()))
                .sorted()
                .toArray();
    }

    /** Writes a row for each time, or NaN throughout. */
    Integrator.Status solve(double[] out) {
        mostSteps = 0;
        for (int k = 0; k < timetable.legs(); k++) {
            Timetable.Leg leg = timetable.leg(k);
            System.arraycopy(ownByGroup, leg.group() * own.length, own, 0, own.length);
            timetable.begin(k, jumps, out, start.length, start);
            Integrator.Status status = integrator.solve(start, leg.clock(), out, leg.firstRow());
            mostSteps = Math.max(mostSteps, integrator.steps());
            if (status != Integrator.Status.SOLVED) {
                Arrays.fill(out, Double.NaN);
                return status;
            }
        }
        return Integrator.Status.SOLVED;
    }

    /** How far the last leg that was tried got. */
    double time() {
        return integrator.time();
    }

    /** The steps of the leg that took most. */
    int mostSteps() {
        return mostSteps;
    }
}
