package io.credence.internal.language.distribution;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.rewrite.Picking;

/** A distribution over a column of data whose rows are known to different degrees. */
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
        return new ColumnLaw(new Law(distribution.truncated(exprOf(lower), exprOf(upper))), shape.size());
    }

    /** For each row, the point whose CDF is P(X &lt; x). */
    public Node justBelow(Node x) {
        return nodeOf(distribution.justBelow(exprOf(x)));
    }

    /** log P(from &lt; X ≤ to) in these rows, in all of which the same bounds are infinite. */
    public Node logMass(Node from, Node to, Indices rows) {
        Expr logMass;
        if (!Gather.of(to, rows).range().isBounded()) {
            logMass = distribution.logSurvival(exprOf(from));
        } else if (!Gather.of(from, rows).range().isBounded()) {
            logMass = distribution.logCdf(exprOf(to));
        } else {
            logMass = distribution.logBetween(exprOf(from), exprOf(to));
        }
        return Picking.of(nodeOf(logMass), rows);
    }
}
