package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import java.util.List;
import java.util.function.UnaryOperator;

/** Vectors whose elements each have bounds of their own. */
public record ByColumn(Bounds bounds) implements Constraint {
    /** The bounds of each element of a vector, or of a matrix of such rows. */
    private Bounds over(Shape shape) {
        return new Bounds(
                Columns.inEachRow(bounds.lower(), shape),
                Columns.inEachRow(bounds.upper(), shape),
                bounds.whole(),
                bounds.open());
    }

    @Override
    public List<Condition> conditions(Node x) {
        return over(x.shape()).conditions(x);
    }

    @Override
    public Range range() {
        return bounds.range();
    }

    @Override
    public Constraint rewritten(UnaryOperator<Node> rewrite) {
        return new ByColumn(bounds.rewritten(rewrite));
    }

    @Override
    public boolean hasMovingBounds() {
        return bounds.hasMovingBounds();
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        return over(shape).constrain(free, shape);
    }

    @Override
    public Node unconstrain(Node value) {
        return over(value.shape()).unconstrain(value);
    }
}
