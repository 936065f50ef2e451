package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.RowMaximum;
import java.util.ArrayList;
import java.util.List;

/** Vectors of counts with a given total: one total, or one for each row. Only data can be such. */
public record Composition(Node total) implements Constraint {
    @Override
    public List<Condition> conditions(Node x) {
        List<Condition> conditions = new ArrayList<>(Bounds.COUNT.conditions(x));
        Node sums = RowMaximum.total(x);
        conditions.add(new Condition(
                Binary.EQUAL.of(sums, total),
                sums,
                "The sum of ",
                row -> "counts that sum to " + Gather.slice(total, row, Shape.SCALAR)));
        return conditions;
    }

    @Override
    public Range range() {
        return new Range(0, total.range().upper(), true);
    }

    @Override
    public boolean hasMovingBounds() {
        return !total.isConstant();
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        return new Transformed(free, Node.ZERO);
    }

    @Override
    public Node unconstrain(Node value) {
        return value;
    }
}
