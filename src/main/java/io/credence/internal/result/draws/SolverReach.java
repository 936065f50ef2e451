package io.credence.internal.result.draws;

import static io.credence.internal.language.expr.Nodes.exprOf;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.sequence.Ode;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A point at which an ode runs out of steps counts as impossible, though it is not. That is harmless far out in a tail,
 * but where draws come close to the limit, it may have cut the posterior.
 */
public final class SolverReach {
    private static final int DRAWS_EXAMINED = 200;

    private SolverReach() {}

    /** Why these draws cannot be trusted; empty if they stay clear of the limit, or lack the odes' parameters. */
    public static Optional<String> fault(Problem problem, Map<Parameter, List<Trace>> stored) {
        Block known = new Block(List.copyOf(stored.keySet()));
        List<Node> solutions = Graphs.order(problem.unfolded()).stream()
                .filter(node -> node.op() instanceof Ode
                        && Graphs.variables(List.of(node)).stream().allMatch(known::contains))
                .toList();
        if (solutions.isEmpty()) {
            return Optional.empty();
        }
        Draws draws = new Draws(stored.entrySet().stream()
                .map(one -> new Draws.Quantity(
                        one.getKey().name(), exprOf(one.getKey().node()), one.getValue()))
                .toList());
        return solutions.stream()
                .flatMap(solution -> fault(solution, draws).stream())
                .findFirst();
    }

    private static Optional<String> fault(Node solution, Draws draws) {
        Evaluation.Cursor cursor = draws.evaluation(solution.inputs()).cursor(Rng.of(0));
        double[][] inputs = new double[solution.inputs().size()][];
        Arrays.setAll(inputs, cursor.at(0)::output);
        Supplier<Optional<String>> strain = ((Ode) solution.op()).strain(inputs, Program::bound);
        int examined = Math.min(DRAWS_EXAMINED, draws.size());
        for (int i = 0; i < examined; i++) {
            cursor.at((int) ((long) i * draws.size() / examined));
            Optional<String> fault = strain.get();
            if (fault.isPresent()) {
                return fault;
            }
        }
        return Optional.empty();
    }
}
