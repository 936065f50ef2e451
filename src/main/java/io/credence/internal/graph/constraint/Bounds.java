package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The numbers, or the whole numbers, between two bounds that may be infinite, differ by element, or be parameters.
 *
 * @param open whether the bounds themselves are left out
 */
public record Bounds(Node lower, Node upper, boolean whole, boolean open) implements Constraint {
    public static final Node INFINITY = Constant.of(Double.POSITIVE_INFINITY);
    public static final Bounds REAL = new Bounds(INFINITY.neg(), INFINITY, false, false);
    public static final Bounds NON_NEGATIVE = new Bounds(Node.ZERO, INFINITY, false, false);
    public static final Bounds POSITIVE = new Bounds(Node.ZERO, INFINITY, false, true);
    public static final Bounds UNIT = new Bounds(Node.ZERO, Node.ONE, false, false);
    public static final Bounds WHOLE = new Bounds(INFINITY.neg(), INFINITY, true, false);
    public static final Bounds COUNT = new Bounds(Node.ZERO, INFINITY, true, false);

    public boolean hasLower() {
        return !lower.is(Double.NEGATIVE_INFINITY);
    }

    public boolean hasUpper() {
        return !upper.is(Double.POSITIVE_INFINITY);
    }

    /** The closed interval that both share. */
    public Bounds intersection(Bounds other) {
        return new Bounds(
                extreme(Binary.MAX, lower, other.lower),
                extreme(Binary.MIN, upper, other.upper),
                whole || other.whole,
                false);
    }

    /** The smallest closed interval that holds both. */
    public Bounds union(Bounds other) {
        return new Bounds(
                extreme(Binary.MIN, lower, other.lower),
                extreme(Binary.MAX, upper, other.upper),
                whole && other.whole,
                false);
    }

    /** The minimum or maximum; a bound that never counts is left out, so that it does not seem to move the other. */
    private static Node extreme(Binary pick, Node a, Node b) {
        if (a == b || a.range().upper() <= b.range().lower()) {
            return pick == Binary.MIN ? a : b;
        }
        if (b.range().upper() <= a.range().lower()) {
            return pick == Binary.MIN ? b : a;
        }
        return pick.of(a, b);
    }

    @Override
    public List<Condition> conditions(Node x) {
        Binary exceeds = open ? Binary.GREATER : Binary.AT_LEAST;
        List<Node> tests = new ArrayList<>();
        if (hasLower() && x.range().lower() <= lower.range().upper()) {
            tests.add(exceeds.of(x, lower));
        }
        if (hasUpper() && x.range().upper() >= upper.range().lower()) {
            tests.add(exceeds.of(upper, x));
        }
        if (whole && !x.range().whole()) {
            tests.add(Binary.EQUAL.of(Unary.FLOOR.of(x), x));
        }
        return tests.stream()
                .map(test -> new Condition(test, x, "", this::describe))
                .toList();
    }

    private String describe(int offset) {
        return (whole ? "whole numbers" : "numbers")
                + (hasLower() ? (open ? " above " : " from ") + bound(lower, offset) : "")
                + (hasUpper() ? (open ? " below " : hasLower() ? " to " : " up to ") + bound(upper, offset) : "");
    }

    @Override
    public Bounds rewritten(UnaryOperator<Node> rewrite) {
        return hasMovingBounds() ? new Bounds(rewrite.apply(lower), rewrite.apply(upper), whole, open) : this;
    }

    private static String bound(Node bound, int offset) {
        return bound.isConstant() ? Notation.of(bound.values()[bound.isScalar() ? 0 : offset]) : bound.toString();
    }

    @Override
    public Range range() {
        double from = lower.range().lower();
        double to = upper.range().upper();
        return whole ? new Range(Math.ceil(from), Math.floor(to), true) : new Range(from, to, false);
    }

    @Override
    public boolean hasMovingBounds() {
        return !lower.isConstant() || !upper.isConstant();
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        Node width = upper.minus(lower);
        Node inside = lower.plus(width.times(Unary.INV_LOGIT.of(free)));
        Node insideJacobian = width.log().minus(Unary.SOFTPLUS.of(free)).minus(Unary.SOFTPLUS.of(free.neg()));
        return new Transformed(
                byBounds(inside, lower.plus(free.exp()), upper.minus(free.exp()), free),
                byBounds(insideJacobian, free, free, Node.ZERO));
    }

    @Override
    public Node unconstrain(Node value) {
        Node fromLower = value.minus(lower).log();
        Node fromUpper = upper.minus(value).log();
        return byBounds(fromLower.minus(fromUpper), fromLower, fromUpper, value);
    }

    /** Picks, for each element, the formula for the bounds that it has. */
    private Node byBounds(Node both, Node lowerOnly, Node upperOnly, Node neither) {
        Node above = isFinite(upper);
        return choose(isFinite(lower), choose(above, both, lowerOnly), choose(above, upperOnly, neither));
    }

    private static Node choose(Node condition, Node then, Node otherwise) {
        return condition.is(1) ? then : condition.is(0) ? otherwise : Where.of(condition, then, otherwise);
    }

    private static Node isFinite(Node bound) {
        boolean mayBeInfinite = Graphs.order(List.of(bound)).stream()
                .anyMatch(node ->
                        node.isConstant() && node.size() > 0 && !node.range().isBounded());
        return mayBeInfinite ? Binary.GREATER.of(INFINITY, Unary.ABS.of(bound)) : Node.ONE;
    }
}
