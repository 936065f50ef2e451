package io.credence.internal.language.distribution;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.rewrite.Picking;
import java.util.List;
import java.util.function.Function;

/** Some rows of a distribution whose arguments differ by row. */
record RowSubset(Checked part, Indices rows) implements Combinator {
    @Override
    public Support support() {
        Bounds all = part.bounds();
        return supportOf(
                new Bounds(Picking.of(all.lower(), rows), Picking.of(all.upper(), rows), all.whole(), all.open()));
    }

    @Override
    public Expr logDensity(Expr x) {
        if (rows.count() == 0) {
            return x;
        }
        // The other rows get any element of x, since none of them is picked.
        int[] positions = new int[part.law().shape().size()];
        for (int i = 0; i < rows.count(); i++) {
            positions[rows.get(i)] = i;
        }
        return exprOf(Picking.of(part.law().logDensity(Gather.of(nodeOf(x), new Indices(positions))), rows));
    }

    @Override
    public Expr draw(Noise noise) {
        return exprOf(Picking.of(part.law().draw(part.law().shape()), rows));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return part.law().written(argument);
    }

    @Override
    public List<Node> atoms() {
        return part.law().atoms();
    }
}
