package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The failures before the first success, from 0. */
public record Geometric(Expr p) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.probability("p", p).above(real(0)));
    }

    @Override
    public Support support() {
        return Support.integers(0, Double.POSITIVE_INFINITY);
    }

    @Override
    public Expr logDensity(Expr x) {
        return log(p).plus(xlog1py(x, p.neg()));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return x.plus(1).times(log1p(p.neg()));
    }

    @Override
    public Expr draw(Noise noise) {
        return floor(noise.exponential().div(log1p(p.neg()).neg()));
    }
}
