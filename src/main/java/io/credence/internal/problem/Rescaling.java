package io.credence.internal.problem;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.LogScale;
import io.credence.internal.graph.rewrite.ExactLogs;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Holding;
import io.credence.internal.problem.density.Parameter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Puts on the log scale each parameter whose prior can pile up at a bound, or reach beyond the largest double. As it
 * was declared, such a parameter would round, and so mislead its parents.
 */
final class Rescaling {
    private final Map<Node, Node> values = new IdentityHashMap<>();
    private final Statements rescaled;

    /** The {@code pinned} parameters stay as they are. */
    Rescaling(Statements statements, Set<Node> pinned) {
        Map<Node, LogScale> scales = new IdentityHashMap<>();
        Map<Node, Node> logs = new IdentityHashMap<>();
        for (Parameter parameter : statements.parameters()) {
            Node node = parameter.node();
            LogScale.of(parameter.support())
                    .filter(scale -> !pinned.contains(parameter.members().get(0).node()) && mayRound(parameter))
                    .ifPresent(scale -> {
                        scales.put(node, scale);
                        logs.put(
                                node,
                                Variable.placeholder(
                                        parameter.name(),
                                        node.shape(),
                                        scale.support().range()));
                        values.put(node, scale.values(Objects.requireNonNull(logs.get(node))));
                    });
        }
        List<Node> densities = restate(statements.logDensities());
        List<Parameter> parameters = new ArrayList<>();
        for (Parameter declared : statements.parameters()) {
            Node logDensity = densities.get(parameters.size());
            LogScale scale = scales.get(declared.node());
            parameters.add(
                    scale == null
                            ? declared.rewritten(
                                    logDensity, node -> restate(List.of(node)).get(0))
                            : onLogScale(
                                    declared, Objects.requireNonNull(logs.get(declared.node())), scale, logDensity));
        }
        this.rescaled = new Statements(parameters, densities.subList(parameters.size(), densities.size()));
    }

    private Parameter onLogScale(Parameter declared, Node logs, LogScale scale, Node logDensity) {
        return new Parameter(
                declared.name(),
                logs,
                Holding.asLogs(logs, scale),
                scale.support(),
                logDensity.plus(scale.logJacobian(logs)),
                Lazy.of(() -> declared.draw().map(draw -> ExactLogs.ofDraw(scale.logs(draw), values))),
                declared.members());
    }

    /**
     * True if the prior's density takes the log of something that the parameter can bring to 0, unless to punish it.
     */
    private static boolean mayRound(Parameter parameter) {
        List<Node> order = Graphs.order(List.of(parameter.logDensity()));
        Set<Node> dependents = Graphs.dependents(order, node -> node == parameter.node());
        for (Node node : order) {
            for (Node input : node.inputs()) {
                if (dependents.contains(input) && isLogThatMayDiverge(input) && !hasNonNegativeWeight(node, input)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isLogThatMayDiverge(Node node) {
        return (node.op() == Unary.LOG || node.op() == Unary.LOG1P)
                && node.range().lower() == Double.NEGATIVE_INFINITY;
    }

    private static boolean hasNonNegativeWeight(Node user, Node log) {
        return user.op() == Binary.ADD
                || user.op() == Sum.SUM
                || user.op() instanceof Scatter
                || (user.op() == Binary.SUBTRACT && user.input(0) == log)
                || ((user.op() == Binary.MULTIPLY || user.op() == Binary.WEIGH)
                        && user.input(user.input(0) == log ? 1 : 0).range().isNonNegative());
    }

    Statements statements() {
        return rescaled;
    }

    /** Expressions of the declared parameters, as ones of these. */
    List<Node> restate(List<Node> expressions) {
        return values.isEmpty() ? expressions : ExactLogs.substitute(expressions, values);
    }
}
