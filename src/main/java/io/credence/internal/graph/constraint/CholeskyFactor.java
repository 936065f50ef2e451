package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Squares;
import java.util.List;

/** Lower triangular matrices with a positive diagonal. The free values are the diagonal's logs, then the rest. */
public enum CholeskyFactor implements Constraint {
    CHOLESKY_FACTOR;

    @Override
    public List<Condition> conditions(Node x) {
        Squares.require(x, "A Cholesky factor");
        int n = x.shape().rows();
        Node positive = Binary.GREATER.of(Squares.diagonal(x), Node.ZERO);
        Node zero = Binary.EQUAL.of(Squares.below(Gather.transpose(x)), Node.ZERO);
        Node anything = Node.ONE.broadcast(zero.shape());
        Node holds = Squares.lowerTriangular(positive, anything)
                .plus(Gather.transpose(Scatter.of(zero, Squares.belowOffsets(n), x.shape())));
        return List.of(new Condition(holds, x, "", offset -> "a lower triangular matrix with a positive diagonal"));
    }

    @Override
    public Range range() {
        return Range.ANY;
    }

    @Override
    public Shape freeShape(Shape shape) {
        return Shape.vector(shape.rows() * (shape.rows() + 1) / 2);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        int n = shape.rows();
        Node logDiagonal = Gather.slice(free, 0, Shape.vector(n));
        Node below = Gather.slice(free, n, Shape.vector(free.size() - n));
        return new Transformed(Squares.lowerTriangular(logDiagonal.exp(), below), logDiagonal);
    }

    @Override
    public Node unconstrain(Node value) {
        return Concat.of(List.of(Squares.diagonal(value).log(), Squares.below(value)));
    }
}
