package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Picking;
import java.util.List;
import java.util.function.Function;

/** Some rows of a distribution whose arguments differ by row. */
record RowSubset(Checked part, Indices rows) implements Combinator {
    @Override
    public Support support() {
        Bounds all = part.bounds();
        return new Support(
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
        return Expr.of(Picking.of(part.law().logDensity(Gather.of(x.node(), new Indices(positions))), rows));
    }

    @Override
    public Expr draw(Noise noise) {
        return Expr.of(Picking.of(part.law().draw(part.law().shape()), rows));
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
