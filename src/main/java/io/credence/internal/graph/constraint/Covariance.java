package io.credence.internal.graph.constraint;

import static io.credence.internal.graph.constraint.CholeskyFactor.CHOLESKY_FACTOR;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.Squares;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/**
 * Symmetric positive definite matrices, as L·Lᵀ with L = diag(s)·U and U unit lower triangular. The free values are log
 * s and U's elements, so a change of units only shifts them. The Jacobian is that of the lower triangle.
 */
public enum Covariance implements Constraint {
    COVARIANCE;

    @Override
    public List<Condition> conditions(Node x) {
        Squares.require(x, "A covariance");
        Node diagonal = Squares.diagonal(x);
        Node factored = Binary.GREATER.of(Squares.diagonal(Cholesky.of(x)), Node.ZERO);
        if (!x.isConstant()) {
            return List.of(new Condition(factored, diagonal, "", offset -> "a positive definite matrix"));
        }
        Node sds = Unary.ABS.of(diagonal).pow(0.5);
        Node allowed = MatrixProduct.outer(sds, sds).times(Cholesky.SYMMETRY_TOLERANCE);
        Node mirror = Gather.transpose(x);
        Node symmetric = Binary.AT_LEAST.of(allowed, Unary.ABS.of(x.minus(mirror)));
        return List.of(
                new Condition(
                        symmetric,
                        x,
                        "",
                        offset ->
                                "a symmetric matrix, and its mirror image is " + Notation.of(mirror.values()[offset])),
                new Condition(
                        factored,
                        factored.is(0) ? smallestEigenvalue(x) : diagonal,
                        "The smallest eigenvalue of ",
                        offset -> "a positive definite matrix"));
    }

    private static Node smallestEigenvalue(Node x) {
        int n = x.shape().rows();
        var decomposition = DecompositionFactory_DDRM.eig(n, false, true);
        if (!x.range().isBounded()
                || !decomposition.decompose(DMatrixRMaj.wrap(n, n, x.values().clone()))) {
            return Constant.of(Double.NaN);
        }
        return Constant.of(IntStream.range(0, n)
                .mapToDouble(i -> decomposition.getEigenvalue(i).real)
                .min()
                .orElseThrow());
    }

    @Override
    public Range range() {
        return Range.ANY;
    }

    @Override
    public Shape freeShape(Shape shape) {
        return CHOLESKY_FACTOR.freeShape(shape);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        int n = shape.rows();
        Node logScales = Gather.slice(free, 0, Shape.vector(n));
        Node below = Gather.slice(free, n, Shape.vector(free.size() - n));
        Node unit = Squares.lowerTriangular(Node.ONE.broadcast(logScales.shape()), below);
        Node factor = unit.times(Gather.repeatColumns(logScales.exp(), n));
        return new Transformed(
                Squares.timesTranspose(factor), logScales.times(n + 1).plus(Math.log(2)));
    }

    @Override
    public Node unconstrain(Node value) {
        Node factor = Cholesky.of(value);
        Node scales = Squares.diagonal(factor);
        return Concat.of(List.of(scales.log(), Squares.below(factor.div(Gather.repeatColumns(scales, scales.size())))));
    }
}
