package io.credence.internal.problem;

import java.util.ArrayList;
import io.credence.internal.graph.Binary;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.expr.Functions;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.language.family.multivariate.MultivariateNormal;
import io.credence.internal.graph.Node;
import java.util.Optional;
import io.credence.internal.problem.density.Parameter;
import java.util.Set;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import static io.credence.internal.language.expr.Nodes.nodeOf;
/**
 * Holds a long multivariate normal whose covariance has unknowns, such as a Gaussian process, as the standard normal
 * numbers that its Cholesky factor multiplies. Close points make the covariance singular to rounding, and the values then
 * have no density, but those numbers still do.
 */
final class NonCentring {
    private static final int SHORTEST = 9;

    /** The share by which each variance is raised, which is some thousand times the rounding of its factor. */
    private static final double JITTER = 1e-10;

    private final Map<Node, Node> values = new IdentityHashMap<>();
    private final Statements restated;

    /** The {@code pinned} parameters stay as they are. */
    NonCentring(Statements statements, Set<Node> pinned) {
        List<Parameter> parameters = new ArrayList<>();
        for (Parameter declared : statements.parameters()) {
            Parameter parameter = values.isEmpty() ? declared : declared.rewritten(restate(declared.logDensity()), this::restate);
            boolean isLongVector = parameter.node().shape().rank() == 1
                    && parameter.node().size() >= SHORTEST
                    && parameter.members().get(0).law().family() instanceof MultivariateNormal
                    && !pinned.contains(parameter.node());
            parameters.add(isLongVector ? parameter.draw().flatMap(draw -> asNoise(parameter, draw)).orElse(parameter) : parameter);
        }
        this.restated = new Statements(parameters, restate(statements.factors()));
    }

    private Optional<Parameter> asNoise(Parameter declared, Node guardedDraw) {
        Node draw = Centring.withoutGuards(guardedDraw);
        Node product = draw.op() == Binary.ADD ? draw.input(0) : draw;
        if (product.op() != MatrixProduct.PRODUCT || product.input(0).op() != Cholesky.FACTOR) {
            return Optional.empty();
        }
        Node covariance = product.input(0).input(0);
        Node jitter = nodeOf(Functions.identity(declared.node().size())).times(JITTER);
        Node factor = Cholesky.of(covariance.times(jitter.plus(1)));
        Node white = Variable.placeholder(declared.name(), declared.node().shape());
        Node coloured = Graphs.substitute(draw, Map.of(product, MatrixProduct.of(factor, white)));
        values.put(declared.node(), coloured);
        Node isDefinite = Binary.GREATER.of(Gather.slice(factor, 0, Shape.SCALAR), Node.ZERO);
        return Optional.of(new Parameter(
                declared.name(),
                white,
                coloured,
                declared.support(),
                Binary.GUARD.of(isDefinite, Unary.logNormalDensity(white).sum()),
                () -> Optional.of(product.input(1)),
                declared.members(),
                null));
    }

    Statements statements() {
        return restated;
    }

    /** Expressions of the declared parameters, as ones of these. */
    List<Node> restate(List<Node> expressions) {
        return values.isEmpty() ? expressions : Graphs.substitute(expressions, values);
    }

    private Node restate(Node expression) {
        return restate(List.of(expression)).get(0);
    }
}
