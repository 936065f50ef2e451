package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import java.util.List;

/** The density 1 between bounds of which at least one is infinite or a parameter. It is never normalised. */
public record Flat(String name, Expr lower, Expr upper, List<Argument> arguments) implements Distribution {
    private static final Real INFINITY = real(Double.POSITIVE_INFINITY);
    public static final Flat REAL_LINE = new Flat("flat", INFINITY.neg(), INFINITY, List.of());
    public static final Flat HALF_LINE = new Flat("halfFlat", real(0), INFINITY, List.of());

    @Override
    public Support support() {
        return Support.interval(lower, upper);
    }

    @Override
    public Expr logDensity(Expr x) {
        return real(0);
    }

    @Override
    public Distribution truncated(Expr from, Expr to) {
        Expr low = isInfinite(lower) ? from : isInfinite(from) ? lower : max(lower, from);
        Expr high = isInfinite(upper) ? to : isInfinite(to) ? upper : min(upper, to);
        boolean endless = nodeOf(high).is(Double.POSITIVE_INFINITY);
        if (nodeOf(low).is(Double.NEGATIVE_INFINITY)) {
            return endless ? this : new Flat("flatBelow", low, high, List.of(Argument.real("upper", high)));
        }
        if (endless) {
            return new Flat("flatAbove", low, high, List.of(Argument.real("lower", low)));
        }
        // Between moving bounds a uniform would weigh the parameters in them, where flat means jointly flat.
        return nodeOf(low).isConstant() && nodeOf(high).isConstant()
                ? new Uniform(low, high)
                : new Flat(
                        "flatBetween", low, high, List.of(Argument.real("lower", low), Argument.real("upper", high)));
    }

    private static boolean isInfinite(Expr bound) {
        return nodeOf(abs(bound)).is(Double.POSITIVE_INFINITY);
    }
}
