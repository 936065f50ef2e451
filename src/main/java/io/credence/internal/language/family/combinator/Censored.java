package io.credence.internal.language.family.combinator;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.distribution.Supports.boundsOf;
import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Combinator;
import io.credence.internal.language.distribution.Domain;
import io.credence.internal.language.distribution.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A distribution whose values beyond a bound are recorded as that bound, which so takes the tail's probability. */
public record Censored(Checked part, Limits limits) implements Combinator {
    public static Distribution of(Checked part, Expr lower, Expr upper) {
        return Checked.of(new Censored(part, new Limits(lower, upper)));
    }

    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = limits.argumentsAfter(part);
        if (part.bounds().whole()) {
            int last = arguments.size() - 1;
            arguments.set(last - 1, Domain.whole(arguments.get(last - 1)));
            arguments.set(last, Domain.whole(arguments.get(last)).above(limits.lower()));
        }
        return arguments;
    }

    @Override
    public Support support() {
        Bounds own = part.bounds();
        Bounds inside = boundsOf(limits.within(part));
        // Where a bound cuts off the whole support, all that is left is that bound.
        Bounds reach = new Bounds(nodeOf(limits.upper()), nodeOf(limits.lower()), own.whole(), false);
        return supportOf(inside.union(reach));
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr density = part.logDensity(x);
        if (limits.hasUpper()) {
            density = where(x.ge(limits.upper()), part.logSurvival(part.justBelow(limits.upper())), density);
        }
        return limits.hasLower() ? where(x.le(limits.lower()), part.logCdf(limits.lower()), density) : density;
    }

    @Override
    public Expr logCdf(Expr x) {
        return part.logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return part.logSurvival(x);
    }

    @Override
    public Expr draw(Noise noise) {
        return limits.clamp(part.draw(noise));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "censored(" + part.law().written(argument) + ", " + limits.written(argument) + ")";
    }

    @Override
    public List<Node> atoms() {
        List<Node> atoms = new ArrayList<>(part.law().atoms());
        if (!part.bounds().whole() && limits.hasLower()) {
            atoms.add(nodeOf(limits.lower()));
        }
        if (!part.bounds().whole() && limits.hasUpper()) {
            atoms.add(nodeOf(limits.upper()));
        }
        return atoms;
    }
}
