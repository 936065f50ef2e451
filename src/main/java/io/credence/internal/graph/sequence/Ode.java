package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Backend;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The solution of y′ = f(t, y, own) in steps, with a row for each time. It has an input for each of the body's slots: a
 * row of jumps for each leg, nothing for the time, a row of parameters for each group, and then what the rate captured.
 * Where there is no solution it is NaN.
 */
public final class Ode implements Op {
    private static final String TOO_FAST = ": the solution turns too often for so long a span. Split the span, loosen"
            + " the tolerance, or keep the rates lower by their priors";

    private final Body body;
    private final Timetable timetable;
    private final double tolerance;

    Ode(Body body, Timetable timetable, double tolerance) {
        this.body = body;
        this.timetable = timetable;
        this.tolerance = tolerance;
    }

    Body body() {
        return body;
    }

    Timetable timetable() {
        return timetable;
    }

    double tolerance() {
        return tolerance;
    }

    /** The same graph, in which a system whose sensitivities are solved for is not solved again without them. */
    public static List<Node> solvedOnce(List<Node> roots) {
        Map<List<Object>, Node> augmented = new HashMap<>();
        for (Node node : Graphs.order(roots)) {
            if (node.op() instanceof Sensitivities sensitivities) {
                augmented.put(List.of(sensitivities.ode(), node.inputs()), node);
            }
        }
        if (augmented.isEmpty()) {
            return roots;
        }
        return Graphs.rewrite(roots, (old, node) -> {
            Node solved = old.op() instanceof Ode ode ? augmented.get(List.of(ode, old.inputs())) : null;
            return solved == null
                    ? node
                    : Columns.slice(solved.with(node.inputs()), 0, node.shape().columns());
        });
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.matrix(timetable.rows(), body.slot(0).size()), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Journey journey = journey(binding.inputs(), binding.backend());
        return () -> journey.solve(binding.out());
    }

    private Journey journey(double[][] inputs, Backend backend) {
        return new Journey(
                this,
                inputs,
                backend,
                body.result(),
                rate -> rate,
                new double[body.slot(0).size()]);
    }

    private double[] newSolution() {
        return new double[timetable.rows() * body.slot(0).size()];
    }

    @Override
    public @Nullable String failure(double[][] inputs) {
        Journey journey = journey(inputs, Evaluator::bind);
        return switch (journey.solve(newSolution())) {
            case SOLVED -> null;
            case EXHAUSTED ->
                "ode reached only time " + (float) journey.time() + " in " + Integrator.MOST_STEPS + " steps"
                        + TOO_FAST;
            case UNBOUNDED ->
                "The solution of ode blows up or is undefined near time " + (float) journey.time()
                        + ". Check the signs in the rate, and keep the parameters from such values by their priors";
        };
    }

    /** A reader of live inputs that speaks up where they take over half of the steps allowed. */
    public Supplier<Optional<String>> strain(double[][] inputs, Backend backend) {
        Journey journey = journey(inputs, backend);
        double[] out = newSolution();
        return () -> {
            journey.solve(out);
            return journey.mostSteps() <= Integrator.MOST_STEPS / 2
                    ? Optional.empty()
                    : Optional.of("At some draws ode takes " + journey.mostSteps() + " of the " + Integrator.MOST_STEPS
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
        // Whatever moves the end of one leg moves the start of the next.
        List<Integer> slots = timetable.carries()
                ? Stream.concat(Stream.of(0), active.stream()).distinct().toList()
                : active;
        return new Sensitivities(this, slots).pullBack(node.inputs(), input, adjoint);
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return body.isDifferentiableIn(input == 1 ? 0 : input);
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return input == 2;
    }

    @Override
    public String symbol() {
        return "ode";
    }
}
