package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Each whole number from lower to upper, both included, with the same probability. */
public record DiscreteUniform(Expr lower, Expr upper) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.in("lower", lower, Support.integers(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY)),
                Argument.in("upper", upper, Support.integers(lower, Double.POSITIVE_INFINITY)));
    }

    @Override
    public Support support() {
        return Support.integers(lower, upper);
    }

    @Override
    public Expr logDensity(Expr x) {
        return log(count()).neg();
    }

    @Override
    public Expr logCdf(Expr x) {
        return log(x.minus(lower).plus(1).div(count()));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return log(upper.minus(x).div(count()));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.integer(lower, upper);
    }

    private Expr count() {
        return upper.minus(lower).plus(1);
    }
}
