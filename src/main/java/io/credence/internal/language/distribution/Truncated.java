package io.credence.internal.language.distribution;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.distribution.Supports.boundsOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A distribution given that its value lies between two bounds, both included. */
public record Truncated(Checked part, Limits limits) implements Combinator {
    /** Plain draws to try before searching the CDF, which costs as much as a hundred of them. */
    private static final int PROPOSALS = 4;

    public static Distribution of(Checked part, Expr lower, Expr upper) {
        Truncated truncated = new Truncated(part, new Limits(lower, upper));
        Checked checked = Checked.of(truncated);
        Node hasMass = isFinite(truncated.logMass());
        if (hasMass.isConstant() && hasMass.range().lower() == 0) {
            int at = Arrays.stream(hasMass.values()).boxed().toList().indexOf(0.0);
            throw new IllegalArgumentException(checked + hasMass.shape().subscript(at)
                    + " has no probability between its bounds. Widen them, or check their order.");
        }
        return checked;
    }

    @Override
    public String name() {
        return "truncated";
    }

    @Override
    public List<Argument> arguments() {
        return limits.argumentsAfter(part);
    }

    @Override
    public Support support() {
        return limits.within(part);
    }

    @Override
    public Expr logDensity(Expr x) {
        return normalised(part.logDensity(x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return min(normalised(part.logBetween(start(), x)), 0);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return min(normalised(part.logBetween(x, limits.upper())), 0);
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        if (part.family() instanceof Blend) {
            // Between its modes its own tails are flat, so the truncated ones are searched instead.
            return Combinator.super.quantile(logBelow, logAbove);
        }
        Expr logMass = logMass();
        Expr below = logAddExp(part.logCdf(start()), logBelow.plus(logMass));
        Expr above = logAddExp(part.logSurvival(limits.upper()), logAbove.plus(logMass));
        return part.quantile(below, above, boundsOf(support()));
    }

    @Override
    public Expr draw(Noise noise) {
        Expr u = noise.uniform();
        Checked self = Checked.of(this);
        if (part.hasQuantileFormula() || !part.hasDraw()) {
            return self.quantile(log(u), log1p(u.neg()));
        }
        Expr proposed = part.draw(noise);
        for (int i = 1; i < PROPOSALS; i++) {
            proposed = where(isInside(proposed), proposed, part.draw(noise));
        }
        Expr accepted = isInside(proposed);
        Expr needed = where(accepted, exprOf(Constant.of(Double.NaN)), u);
        return where(accepted, proposed, self.quantile(log(needed), log1p(needed.neg())));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return part.law().written(argument) + ".truncated(" + limits.written(argument) + ")";
    }

    @Override
    public List<Node> atoms() {
        return part.law().atoms();
    }

    private Expr isInside(Expr x) {
        return x.ge(limits.lower()).times(x.le(limits.upper()));
    }

    private Expr start() {
        return part.justBelow(limits.lower());
    }

    private Expr logMass() {
        return part.logBetween(start(), limits.upper());
    }

    private Expr normalised(Expr logProbability) {
        Expr logMass = logMass();
        return exprOf(Binary.GUARD.of(isFinite(logMass), nodeOf(logProbability.minus(logMass))));
    }

    /** Not "above −∞", which a guard takes for granted. */
    private static Node isFinite(Expr logMass) {
        return nodeOf(logMass.ge(-Double.MAX_VALUE));
    }
}
