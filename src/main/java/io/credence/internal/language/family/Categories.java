package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.algebra.CumulativeSum;
import java.util.stream.IntStream;

/** Look-ups in a table with an entry for each category: one vector, or a matrix with a row for each row of data. */
final class Categories {
    private Categories() {}

    static Support of(Expr table) {
        return Support.integers(0, count(table) - 1);
    }

    /** The entry of category x. Where x is no category it is that of the nearest, for the support to overrule. */
    static Expr pick(Expr table, Expr x) {
        int count = count(table);
        Expr index = exprOf(Lookup.clamped(nodeOf(x), count));
        if (table instanceof Mat rows) {
            index = index.plus(IntStream.range(0, rows.rows())
                    .mapToDouble(i -> (double) i * count)
                    .toArray());
        }
        return exprOf(Lookup.of(nodeOf(table), nodeOf(index)));
    }

    static Expr totalUpTo(Expr table, Expr x) {
        return pick(exprOf(CumulativeSum.FORWARD.of(nodeOf(table))), x);
    }

    static Expr totalAbove(Expr table, Expr x) {
        return pick(exprOf(CumulativeSum.BACKWARD.of(nodeOf(table))), x.plus(1));
    }

    private static int count(Expr table) {
        return table instanceof Mat rows ? rows.columns() : nodeOf(table).size();
    }
}
