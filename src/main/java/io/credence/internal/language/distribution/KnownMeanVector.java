package io.credence.internal.language.distribution;

import io.credence.expr.Expr;
import io.credence.internal.graph.Shape;

/** A family of vectors whose mean has a formula. */
public interface KnownMeanVector extends RowFamily {
    /** The mean of a vector, or of each row of a matrix, of this shape. */
    Expr mean(Shape shape);
}
