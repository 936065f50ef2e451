package io.credence.internal.problem;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A log density before it is folded.
 *
 * @param parameters each after those that its prior reads
 * @param factors the log densities of the data, and any other terms
 */
record Statements(List<Parameter> parameters, List<Node> factors) {
    /** The priors' log densities, and then the factors. */
    List<Node> logDensities() {
        return Stream.concat(parameters.stream().map(Parameter::logDensity), factors.stream())
                .toList();
    }

    /** The parameters on which no data depend, and which can always be drawn from their priors. */
    Block unobserved() {
        Set<Node> needed = new HashSet<>(Graphs.variables(factors));
        Deque<Parameter> unobserved = new ArrayDeque<>();
        for (int i = parameters.size() - 1; i >= 0; i--) {
            Parameter parameter = parameters.get(i);
            if (!needed.contains(parameter.node()) && alwaysDraws(parameter)) {
                unobserved.push(parameter);
            } else {
                needed.addAll(parameter.parents());
            }
        }
        return new Block(List.copyOf(unobserved));
    }

    /** A prior whose arguments can leave their domains rules such values of its parents out, so it must stay in. */
    private static boolean alwaysDraws(Parameter parameter) {
        return parameter
                .draw()
                .filter(draw -> Graphs.order(List.of(draw)).stream()
                        .noneMatch(node -> node.isScalar() && node.isConstant() && Double.isNaN(node.value())))
                .isPresent();
    }
}
