package io.credence.internal.language.family;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.language.expr.Nodes;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Tells from data how large an unknown shape will be. The log of a gamma has a variance of about 1 / shape. */
public final class Tightness {
    /** Fewer rows may be equal by rounding, or be the tightest of many groups by chance. */
    private static final int TELLING_ROWS = 10;

    private Tightness() {}

    /**
     * The shape itself if it is known or x is not. Otherwise the precision of x on a log scale, over all rows or within
     * the groups that an argument looks up, whichever is the greater.
     */
    public static Expr shape(Expr shape, Expr x, UnaryOperator<Expr> logScale, Expr... arguments) {
        if (nodeOf(shape).isConstant() || !nodeOf(x).isConstant() || nodeOf(x).size() < 2) {
            return shape;
        }
        double[] logs = nodeOf(logScale.apply(x)).values();
        double greatest = precision(logs, 1, row -> 0);
        List<Node> roots = Arrays.stream(arguments).map(Nodes::nodeOf).toList();
        for (Node node : Graphs.order(roots, part -> !(part.op() instanceof Pointwise))) {
            if (node.op() instanceof Gather groups && node.size() == logs.length) {
                greatest = Math.max(greatest, precision(logs, node.input(0).size(), groups.indices()::get));
            }
        }
        return Functions.real(greatest);
    }

    /** That of all groups together, if most rows have company, or of the tightest group. */
    private static double precision(double[] values, int groups, IntUnaryOperator groupOf) {
        int[] rows = new int[groups];
        double[] means = new double[groups];
        double[] squares = new double[groups];
        for (int row = 0; row < values.length; row++) {
            int group = groupOf.applyAsInt(row);
            double step = values[row] - means[group];
            means[group] += step / ++rows[group];
            squares[group] += step * (values[row] - means[group]);
        }
        long replicates =
                values.length - Arrays.stream(rows).filter(count -> count > 0).count();
        double total = Arrays.stream(squares).sum();
        boolean telling = 2 * replicates >= values.length && (total > 0 || (total == 0 && replicates >= TELLING_ROWS));
        double greatest = telling ? replicates / total : 0;
        for (int group = 0; group < groups; group++) {
            if (rows[group] >= TELLING_ROWS && squares[group] > 0) {
                greatest = Math.max(greatest, (rows[group] - 1) / squares[group]);
            }
        }
        return greatest;
    }
}
