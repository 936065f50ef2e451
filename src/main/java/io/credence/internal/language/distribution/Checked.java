package io.credence.internal.language.distribution;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.NotDefinedException;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.function.Inversion;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A family whose arguments have been checked, and whose formulas hold for every x. The factories return these. */
public final class Checked implements Distribution {
    private final Distribution family;
    private final Law law;

    private Checked(Distribution family) {
        this.family = family;
        this.law = new Law(family);
    }

    public static Checked of(Distribution family) {
        return family instanceof Checked checked ? checked : new Checked(family);
    }

    Distribution family() {
        return family;
    }

    public Law law() {
        return law;
    }

    public Bounds bounds() {
        return (Bounds) law.constraint();
    }

    @Override
    public Support support() {
        return family.support();
    }

    @Override
    public List<Argument> arguments() {
        return family.arguments();
    }

    @Override
    public String name() {
        return family.name();
    }

    @Override
    public Expr logDensity(Expr x) {
        return exprOf(law.logDensity(nodeOf(x)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logTail(x, family::logCdf, family::logSurvival, Double.NEGATIVE_INFINITY, 0);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logTail(x, family::logSurvival, family::logCdf, 0, Double.NEGATIVE_INFINITY);
    }

    /**
     * One tail for every x, from its own formula or else the other tail's, given its values before and after the
     * support.
     */
    private Expr logTail(Expr x, UnaryOperator<Expr> own, UnaryOperator<Expr> other, double before, double after) {
        Bounds bounds = bounds();
        Expr at = bounds.whole() ? floor(x) : x;
        Expr tail = attempt(() -> own.apply(at))
                .or(() -> attempt(() -> log1mExp(min(other.apply(at), 0))))
                .orElseThrow(() -> new NotDefinedException(family, "logCdf"));
        Expr lower = exprOf(bounds.lower());
        if (bounds.hasLower() || nodeOf(x).isConstant()) {
            tail = piecewise(
                    bounds.whole() || law.hasAtoms()
                            ? at.lt(lower).plus(at.eq(Double.NEGATIVE_INFINITY))
                            : at.le(lower),
                    real(before),
                    tail);
        }
        if (bounds.hasUpper() || nodeOf(x).isConstant()) {
            tail = piecewise(at.ge(exprOf(bounds.upper())), real(after), tail);
        }
        return exprOf(law.whereValid(nodeOf(tail).broadcast(shapeWith(x))));
    }

    /** log P(from &lt; X ≤ to). */
    public Expr logBetween(Expr from, Expr to) {
        return family instanceof Blend blend ? blend.logBetween(from, to) : logTailDifference(from, to);
    }

    /** The difference of the two tails that are small there. */
    private Expr logTailDifference(Expr from, Expr to) {
        Expr before = logCdf(from);
        Expr after = logSurvival(to);
        if (nodeOf(before).is(Double.NEGATIVE_INFINITY)) {
            return logCdf(to);
        }
        Expr beyond = logSurvival(from);
        if (nodeOf(after).is(Double.NEGATIVE_INFINITY)) {
            return beyond;
        }
        Expr upTo = logCdf(to);
        Expr leftTail = upTo.lt(beyond);
        Expr larger = piecewise(leftTail, upTo, beyond);
        Expr smaller = piecewise(leftTail, before, after);
        return piecewise(
                larger.gt(smaller), larger.plus(log1mExp(smaller.minus(larger))), real(Double.NEGATIVE_INFINITY));
    }

    /** The point whose CDF is P(X &lt; x). */
    public Expr justBelow(Expr x) {
        if (bounds().whole()) {
            return floor(x.neg()).neg().minus(1);
        }
        return law.hasAtoms() ? x.minus(abs(x).times(0x1p-52).plus(Double.MIN_NORMAL)) : x;
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return quantile(logBelow, logAbove, bounds());
    }

    /** A quantile that is known to lie within these bounds, and is kept there against rounding. */
    Expr quantile(Expr logBelow, Expr logAbove, Bounds within) {
        Limits limits = new Limits(exprOf(within.lower()), exprOf(within.upper()));
        return attempt(() -> limits.clamp(family.quantile(logBelow, logAbove))).orElseGet(() -> {
            Node x = Variable.placeholder("x", shapeWith(logBelow.plus(logAbove)));
            return exprOf(new Inversion(x, nodeOf(logCdf(exprOf(x))), nodeOf(logSurvival(exprOf(x))), bounds().whole())
                    .of(nodeOf(logBelow), nodeOf(logAbove), within.lower(), within.upper()));
        });
    }

    /** Throws unless the family has a formula for its mean. */
    public Expr mean() {
        if (family instanceof KnownMean known) {
            return known.mean();
        }
        throw new NotDefinedException(family, "mean");
    }

    /** Empty unless the family has a formula for its mean. */
    public Optional<Expr> findMean() {
        return attempt(this::mean);
    }

    boolean hasQuantileFormula() {
        return family instanceof Truncated truncated
                ? truncated.part().hasQuantileFormula()
                : attempt(() -> family.quantile(real(-1), real(-1))).isPresent();
    }

    boolean hasDraw() {
        return attempt(() -> draw(Noises.of(law.shape()))).isPresent();
    }

    @Override
    public Expr draw(Noise noise) {
        return exprOf(law.draw(Noises.shapeOf(noise)));
    }

    @Override
    public Distribution truncated(Expr lower, Expr upper) {
        return of(family.truncated(lower, upper));
    }

    private Shape shapeWith(Expr x) {
        return nodeOf(x).shape().broadcastWith(law.shape());
    }

    private static Optional<Expr> attempt(Supplier<Expr> formula) {
        try {
            return Optional.of(formula.get());
        } catch (NotDefinedException missing) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return law.toString();
    }
}
