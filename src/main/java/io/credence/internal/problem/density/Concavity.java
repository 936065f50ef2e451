package io.credence.internal.problem.density;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Unary;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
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

    /** True also for rows that fall away from a peak as a Student t's do: concave about it, but not in the tails. */
    public static boolean holdsNearPeak(List<Term> terms, Predicate<Node> isVariable) {
        return holds(terms.stream().filter(term -> !isBell(term, isVariable)).toList(), isVariable);
    }

    /** A negative multiple of log(1 + c·u²), where u is linear in the variables. */
    private static boolean isBell(Term term, Predicate<Node> isVariable) {
        Product product = Product.of(term.scale().times(term.rows()));
        Predicate<Node> fixed = base -> Degree.of(base, isVariable) == 0;
        Node curved = product.where(fixed.negate()).node();
        return curved.op() == Unary.LOG1P
                && Degree.of(curved.input(0), isVariable) == 2
                && curved.input(0).range().isNonNegative()
                && product.where(fixed).node().range().upper() <= 0;
    }

    /** True for a convex or concave function of something linear in the variables. */
    public static boolean isCurvedOnce(Node node, Predicate<Node> isVariable) {
        return (CONVEX.contains(node.op()) || node.op() == Unary.LOG_NORMAL_CDF)
                && Degree.of(node.input(0), isVariable) == 1;
    }

    private static boolean isConcave(Term term, Predicate<Node> isVariable) {
        Product product = Product.of(term.scale().times(term.rows()));
        Predicate<Node> fixed = base -> Degree.of(base, isVariable) == 0;
        Node curved = product.where(fixed.negate()).node();
        Range weights = product.where(fixed).node().range();
        return isCurvedOnce(curved, isVariable)
                && (CONVEX.contains(curved.op()) ? weights.upper() <= 0 : weights.isNonNegative());
    }
}
