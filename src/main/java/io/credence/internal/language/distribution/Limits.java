package io.credence.internal.language.distribution;

import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.constraint.Bounds;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The two bounds of a truncation or a censoring. Either may be infinite. */
public record Limits(Expr lower, Expr upper) {
    public boolean hasLower() {
        return !nodeOf(lower).is(Double.NEGATIVE_INFINITY);
    }

    public boolean hasUpper() {
        return !nodeOf(upper).is(Double.POSITIVE_INFINITY);
    }

    /** The part's arguments, followed by the bounds. */
    public List<Argument> argumentsAfter(Checked part) {
        List<Argument> arguments = new ArrayList<>(part.arguments());
        arguments.add(Domain.limit("lower", lower));
        Argument last = Domain.limit("upper", upper);
        arguments.add(hasLower() && hasUpper() && !part.bounds().whole() ? last.above(lower) : last);
        return arguments;
    }

    public String written(Function<Argument, String> argument) {
        return argument.apply(Domain.limit("lower", lower)) + ", " + argument.apply(Domain.limit("upper", upper));
    }

    /** The values of the part that lie within the bounds. */
    public Support within(Checked part) {
        Bounds own = part.bounds();
        Expr from = own.whole() ? Functions.floor(lower.neg()).neg() : lower;
        Expr to = own.whole() ? Functions.floor(upper) : upper;
        return supportOf(own.intersection(new Bounds(nodeOf(from), nodeOf(to), own.whole(), false)));
    }

    public Expr clamp(Expr x) {
        Expr raised = hasLower() ? Functions.max(x, lower) : x;
        return hasUpper() ? Functions.min(raised, upper) : raised;
    }
}
