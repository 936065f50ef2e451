package io.credence.internal.problem;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Functions;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.language.family.multivariate.MultivariateNormal;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.problem.density.Parameter;
import java.util.Map;
import java.util.Optional;

/**
 * Holds a multivariate normal whose covariance has unknowns, such as a Gaussian process, as the standard normal numbers
 * that its Cholesky factor multiplies. Close points make the covariance singular to rounding, and the values then have
 * no density, but those numbers still do.
 */
final class NonCentring {
    /** The share by which each variance is raised, which is some thousand times the rounding of its factor. */
    private static final double JITTER = 1e-10;

    /** A shorter vector is easy in either form. */
    private static final int SHORTEST = 9;

    private NonCentring() {}

    static Optional<Reparameterisation.Change> of(Parameter declared) {
        return declared.node().shape().rank() == 1
                        && declared.node().size() >= SHORTEST
                        && declared.members().get(0).law().family() instanceof MultivariateNormal
                ? declared.draw().flatMap(draw -> asNoise(declared, Centring.withoutGuards(draw)))
                : Optional.empty();
    }

    private static Optional<Reparameterisation.Change> asNoise(Parameter declared, Node draw) {
        Node product = draw.op() == Binary.ADD ? draw.input(0) : draw;
        if (product.op() != MatrixProduct.PRODUCT || product.input(0).op() != Cholesky.FACTOR) {
            return Optional.empty();
        }
        Node mean = draw == product ? Node.ZERO : draw.input(1);
        Node jitter = nodeOf(Functions.identity(declared.node().size())).times(JITTER);
        Node factor = Cholesky.of(product.input(0).input(0).times(jitter.plus(1)));
        Node white = Variable.placeholder(declared.name(), declared.node().shape());
        Node isDefinite = Binary.GREATER.of(Gather.slice(factor, 0, Shape.SCALAR), Node.ZERO);
        return Optional.of(new Reparameterisation.Change(
                declared,
                white,
                values -> TriangularSolve.LOWER.of(factor, values.minus(mean)),
                Map.of(declared.node(), MatrixProduct.of(factor, white).plus(mean)),
                Binary.GUARD.of(isDefinite, Unary.logNormalDensity(white).sum()),
                () -> Optional.of(product.input(1))));
    }
}
