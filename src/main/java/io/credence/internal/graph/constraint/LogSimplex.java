package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import java.util.List;

/** The logs of probabilities that sum to 1. A density over them is one over the log ratios that are the free values. */
public enum LogSimplex implements Constraint {
    LOG_SIMPLEX;

    @Override
    public List<Condition> conditions(Node x) {
        return Simplex.SIMPLEX.conditions(x.exp());
    }

    @Override
    public Range range() {
        return new Range(Double.NEGATIVE_INFINITY, 0, false);
    }

    @Override
    public Shape freeShape(Shape shape) {
        return Simplex.SIMPLEX.freeShape(shape);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        return new Transformed(Simplex.SIMPLEX.constrain(free, shape).value().log(), Node.ZERO);
    }

    @Override
    public Node unconstrain(Node value) {
        return Simplex.logRatios(value);
    }
}
