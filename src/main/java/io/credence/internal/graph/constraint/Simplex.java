package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.RowMaximum;
import java.util.ArrayList;
import java.util.List;

/** Vectors of probabilities that sum to 1. The free values are log ratios to the last element. */
public enum Simplex implements Constraint {
    SIMPLEX;

    private static final double SUM_TOLERANCE = 1e-8;

    @Override
    public List<Condition> conditions(Node x) {
        List<Condition> conditions = new ArrayList<>(Bounds.NON_NEGATIVE.conditions(x));
        Node total = RowMaximum.total(x);
        Node close = Binary.AT_LEAST.of(Constant.of(SUM_TOLERANCE), Unary.ABS.of(total.plus(-1)));
        conditions.add(new Condition(close, total, "The sum of ", offset -> "probabilities that sum to 1"));
        return conditions;
    }

    @Override
    public Range range() {
        return Range.UNIT;
    }

    @Override
    public Shape freeShape(Shape shape) {
        return Columns.resized(shape, width(shape) - 1);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        Node logs = RowMaximum.logSoftmax(Scatter.of(free, allButLast(shape), shape));
        return new Transformed(logs.exp(), logs);
    }

    @Override
    public Node unconstrain(Node value) {
        return logRatios(value.log());
    }

    static Node logRatios(Node logs) {
        Shape free = SIMPLEX.freeShape(logs.shape());
        int width = width(logs.shape());
        Indices last = Indices.of(free.size(), i -> i / (width - 1) * width + width - 1);
        return Gather.of(logs, SIMPLEX.allButLast(logs.shape()), free).minus(Gather.of(logs, last, free));
    }

    private Indices allButLast(Shape shape) {
        return Indices.of(freeShape(shape).size(), i -> i + i / (width(shape) - 1));
    }

    private static int width(Shape shape) {
        return shape.rank() == 1 ? shape.rows() : shape.columns();
    }
}
