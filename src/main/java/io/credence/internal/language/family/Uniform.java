package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Density 1 / (upper − lower). */
public record Uniform(Expr lower, Expr upper) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.real("lower", lower), Argument.real("upper", upper).above(lower));
    }

    @Override
    public Support support() {
        return Support.interval(lower, upper);
    }

    @Override
    public Expr logDensity(Expr x) {
        return log(width()).neg();
    }

    @Override
    public Expr logCdf(Expr x) {
        return log(x.minus(lower).div(width()));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return log(upper.minus(x).div(width()));
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return where(
                logBelow.lt(logAbove),
                lower.plus(exp(logBelow).times(width())),
                upper.minus(exp(logAbove).times(width())));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.uniform().times(width()).plus(lower);
    }

    private Expr width() {
        return upper.minus(lower);
    }
}
