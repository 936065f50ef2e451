package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.constraint.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The two bounds of a truncation or a censoring. Either may be infinite. */
record Limits(Expr lower, Expr upper) {
    boolean hasLower() {
        return !lower.node().is(Double.NEGATIVE_INFINITY);
    }

    boolean hasUpper() {
        return !upper.node().is(Double.POSITIVE_INFINITY);
    }

    /** The part's arguments, followed by the bounds. */
    List<Argument> argumentsAfter(Checked part) {
        List<Argument> arguments = new ArrayList<>(part.arguments());
        arguments.add(Argument.limit("lower", lower));
        Argument last = Argument.limit("upper", upper);
        arguments.add(hasLower() && hasUpper() && !part.bounds().whole() ? last.above(lower) : last);
        return arguments;
    }

    String written(Function<Argument, String> argument) {
        return argument.apply(Argument.limit("lower", lower)) + ", " + argument.apply(Argument.limit("upper", upper));
    }

    /** The values of the part that lie within the bounds. */
    Support within(Checked part) {
        Bounds own = part.bounds();
        Expr from = own.whole() ? Functions.floor(lower.neg()).neg() : lower;
        Expr to = own.whole() ? Functions.floor(upper) : upper;
        return new Support(own.intersection(new Bounds(from.node(), to.node(), own.whole(), false)));
    }

    Expr clamp(Expr x) {
        Expr raised = hasLower() ? Functions.max(x, lower) : x;
        return hasUpper() ? Functions.min(raised, upper) : raised;
    }
}
