package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Picking;
import io.credence.internal.graph.Shape;

/** A distribution over a column of data whose rows are known to different degrees. For the library's own use. */
public final class ColumnLaw {
    private final Checked distribution;
    private final Shape shape;

    /** The law must be univariate, and fit a column of this length. */
    public ColumnLaw(Law law, int length) {
        this.distribution = Checked.of((Distribution) law.family());
        this.shape = Shape.vector(length);
    }

    /** The distribution of these rows alone. */
    public Law ofRows(Indices rows) {
        return distribution.law().shape().isScalar() ? distribution.law() : new Law(new RowSubset(distribution, rows));
    }

    /** The same, where each row is known to lie between its bounds. */
    public ColumnLaw between(Node lower, Node upper) {
        return new ColumnLaw(new Law(distribution.truncated(Expr.of(lower), Expr.of(upper))), shape.size());
    }

    /** For each row, the point whose CDF is P(X &lt; x). */
    public Node justBelow(Node x) {
        return distribution.justBelow(Expr.of(x)).node();
    }

    /** log P(from &lt; X ≤ to) in these rows, in all of which the same bounds are infinite. */
    public Node logMass(Node from, Node to, Indices rows) {
        Expr logMass;
        if (!Gather.of(to, rows).range().isBounded()) {
            logMass = distribution.logSurvival(Expr.of(from));
        } else if (!Gather.of(from, rows).range().isBounded()) {
            logMass = distribution.logCdf(Expr.of(to));
        } else {
            logMass = distribution.logBetween(Expr.of(from), Expr.of(to));
        }
        return Picking.of(logMass.node(), rows);
    }
}
