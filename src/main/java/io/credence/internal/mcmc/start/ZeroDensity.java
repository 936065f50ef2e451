package io.credence.internal.mcmc.start;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Condition;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which statement gives a point no density, and why. */
final class ZeroDensity {
    private static final int MOST_QUOTED = 6;

    private ZeroDensity() {}

    /** Throws at once if a starting value that the user gave lies outside its support. */
    static String explain(Problem problem, Point tried, Map<Expr, double[]> given, int attempts) {
        Model model = problem.model();
        Point point = Declarations.of(model).point(Rng.of(0));
        for (Parameter parameter : problem.allParameters().parameters()) {
            new JoinedArrays(parameter.members().stream()
                            .map(member -> point.array(member.node()))
                            .toArray(double[][]::new))
                    .writeFrom(valueOf(parameter.values(), tried));
        }
        given.forEach((handle, values) -> point.lend(nodeOf(handle), values));
        given.keySet().forEach(handle -> requireInSupport(Declarations.of(model).parameter(handle, "init"), point));
        Block unobserved = problem.allParameters().without(problem.unknowns());
        Set<Prior> undrawn = unobserved.parameters().stream()
                .flatMap(one -> one.members().stream())
                .collect(Collectors.toSet());
        String cause = Declarations.of(model).all().stream()
                .filter(statement -> !(statement instanceof Prior && undrawn.contains(statement)))
                .map(statement -> causeIn(model, statement, point))
                .flatMap(Optional::stream)
                .findFirst()
                .orElse("the log density overflows");
        return "No starting point was found in " + attempts + " attempts. At the last one, " + cause
                + ". Check that the priors allow values under which the data can occur, or give a start"
                + " with init(handle, value).";
    }

    private static void requireInSupport(Prior prior, Point point) {
        Node value = Constant.of(prior.node().shape(), point.array(prior.node()));
        for (Condition condition : prior.law().constraint().conditions(value)) {
            Node holds = Constant.of(condition.holds().shape(), valueOf(condition.holds(), point));
            new Condition(holds, condition.subject(), condition.aspect(), condition.requirement())
                    .requireOfData(
                            "The start of " + prior.name(),
                            prior.law().toString(),
                            "Give init a value inside the support.");
        }
    }

    private static Optional<String> causeIn(Model model, Declaration statement, Point point) {
        Node node = Joint.logDensity(model, statement);
        double[] logDensities = valueOf(node, point);
        for (int i = 0; i < logDensities.length; i++) {
            if (!Double.isFinite(logDensities[i])) {
                String result = " has a log density of " + logDensities[i];
                String subject = statement.name() + node.shape().subscript(i);
                if (statement instanceof Stochastic stochastic) {
                    Node value = nodeOf(stochastic.value());
                    subject += value.shape().equals(node.shape()) ? " = " + Notation.of(valueOf(value, point)[i]) : "";
                    result += " under " + stochastic.law() + arguments(stochastic.law(), node.shape(), i, point);
                } else {
                    result += ", as at a point where the density is zero, negative or undefined"
                            + parameters(node, point);
                }
                return Optional.of(subject
                        + result
                        + point.failureIn(node).map(reason -> ". " + reason).orElse(""));
            }
        }
        return Optional.empty();
    }

    private static String arguments(Law law, Shape shape, int offset, Point point) {
        return quoted(law.family().arguments().stream()
                .filter(argument -> nodeOf(argument.value()).isScalar()
                        || nodeOf(argument.value()).shape().equals(shape))
                .map(argument -> {
                    double[] values = valueOf(nodeOf(argument.value()), point);
                    return argument.name() + " = " + Notation.of(values[values.length == 1 ? 0 : offset]);
                }));
    }

    private static String parameters(Node node, Point point) {
        return quoted(Graphs.variables(List.of(node)).stream()
                .map(variable -> variable + " = " + Constant.of(variable.shape(), point.array(variable))));
    }

    private static String quoted(Stream<String> values) {
        String joined = values.limit(MOST_QUOTED).collect(Collectors.joining(", "));
        return joined.isEmpty() ? "" : ", with " + joined;
    }

    private static double[] valueOf(Node node, Point point) {
        Routine routine = point.evaluate(List.of(node));
        routine.run();
        return routine.output(0);
    }
}
