package io.credence.internal.family;

import static io.credence.internal.expr.Nodes.exprOf;
import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.expr.Nodes;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.function.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The plain form of a density shows the compiler what is conjugate and what folds, but it subtracts terms of size
 * k·log k. Where nothing is left to compile, a saddle-point form keeps the digits.
 */
final class HugeCounts {
    private static final double HUGE = 1e4;

    private HugeCounts() {}

    /** The plain log density; but where the inputs are all constants and the count is huge, the exact one. */
    static Expr refine(Expr plain, Expr count, ToDoubleFunction<double[]> exact, Expr... inputs) {
        List<Node> nodes = Arrays.stream(inputs).map(Nodes::nodeOf).toList();
        if (!nodes.stream().allMatch(Node::isConstant) || nodeOf(count).range().upper() <= HUGE) {
            return plain;
        }
        Expr refined = exprOf(new Formula("saddlePoint", exact, null).apply(nodes));
        return Functions.where(count.gt(HUGE).times(refined.gt(Double.NEGATIVE_INFINITY)), refined, plain);
    }
}
