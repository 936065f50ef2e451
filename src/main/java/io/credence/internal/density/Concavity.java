package io.credence.internal.density;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Unary;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Recognises log densities that have a single mode because they are concave. */
public final class Concavity {
    private static final Set<Op> CONVEX = Set.of(Unary.SQUARE, Unary.SOFTPLUS, Unary.EXP, Unary.ABS);

    private Concavity() {}

    /** True if every term is linear in the variables, or minus a convex function of something linear. */
    public static boolean holds(List<Term> terms, Predicate<Node> isVariable) {
        return terms.stream().allMatch(term -> Degree.of(term, isVariable) <= 1 || isConcave(term, isVariable));
    }

    private static boolean isConcave(Term term, Predicate<Node> isVariable) {
        Product rows = Product.of(term.rows());
        Node curved = rows.where(base -> !base.isConstant()).node();
        if (!term.scale().isConstant() || curved.inputs().size() != 1 || Degree.of(curved.input(0), isVariable) > 1) {
            return false;
        }
        Range weights = term.scale().times(rows.where(Node::isConstant).node()).range();
        return CONVEX.contains(curved.op())
                ? weights.upper() <= 0
                : curved.op() == Unary.LOG_NORMAL_CDF && weights.isNonNegative();
    }
}
