package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.Squares;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cholesky factors of correlation matrices: lower triangular, with rows of length 1 and a positive diagonal. Row i is
 * (y, 1) scaled to length 1, where y = sinh of its i free values, which gives them light tails. The Jacobian is that of
 * the elements below the diagonal.
 */
public enum CorrelationFactor implements Constraint {
    CORRELATION_FACTOR;

    private static final double LENGTH_TOLERANCE = 1e-8;

    @Override
    public List<Condition> conditions(Node x) {
        List<Condition> conditions = new ArrayList<>(CholeskyFactor.CHOLESKY_FACTOR.conditions(x));
        Node squares = Scatter.rowSums(x.pow(2));
        Node close = Binary.AT_LEAST.of(Constant.of(LENGTH_TOLERANCE), Unary.ABS.of(squares.plus(-1)));
        conditions.add(new Condition(close, squares, "The sum of squares of ", offset -> "rows of length 1"));
        return conditions;
    }

    @Override
    public Range range() {
        return new Range(-1, 1, false);
    }

    @Override
    public Shape freeShape(Shape shape) {
        return Shape.vector(shape.rows() * (shape.rows() - 1) / 2);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        int n = shape.rows();
        Node sinh = Unary.EXPM1.of(free).minus(Unary.EXPM1.of(free.neg())).times(0.5);
        Node rows = Squares.lowerTriangular(Node.ONE.broadcast(Shape.vector(n)), sinh);
        Node squares = Scatter.rowSums(rows.pow(2));
        Node powers = Constant.of(
                IntStream.range(0, n).mapToDouble(i -> -0.5 * (i + 2)).toArray());
        Node logCosh = Unary.LOG1P.of(sinh.pow(2)).times(0.5);
        return new Transformed(
                rows.times(Gather.repeatColumns(squares.pow(-0.5), n)),
                squares.log().times(powers).sum().plus(logCosh.sum()));
    }

    @Override
    public Node unconstrain(Node value) {
        Node sinh = Squares.below(value.div(
                Gather.repeatColumns(Squares.diagonal(value), value.shape().rows())));
        Node size = Unary.ABS.of(sinh).plus(sinh.pow(2).plus(1).pow(0.5)).log();
        return Where.of(Binary.AT_LEAST.of(sinh, Node.ZERO), size, size.neg());
    }
}
