package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import java.util.List;
import java.util.function.UnaryOperator;

/** A set of numbers, vectors or matrices. One of vectors also applies to each row of a matrix. */
public interface Constraint {
    /** A value in the set, and the log Jacobian of the map that made it, whose elements are to be summed. */
    record Transformed(Node value, Node logJacobian) {}

    /** What must hold for x to be in the set. */
    List<Condition> conditions(Node x);

    /** What is known of each element. */
    Range range();

    /** The shape of the unconstrained values behind a value of this shape. */
    default Shape freeShape(Shape shape) {
        return shape;
    }

    Transformed constrain(Node free, Shape shape);

    Node unconstrain(Node value);

    /** The same set, with the expressions of its moving bounds rewritten. */
    default Constraint rewritten(UnaryOperator<Node> rewrite) {
        return this;
    }

    default boolean isDiscrete() {
        return range().whole();
    }

    /** True if the set itself moves with some parameter. */
    default boolean hasMovingBounds() {
        return false;
    }
}
