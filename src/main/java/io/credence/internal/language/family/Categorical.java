package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The index, from 0, of one of several probabilities. A matrix gives them row by row. Stan and JAGS count from 1. */
public record Categorical(Expr p) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.vector("p", p, Support.simplex()));
    }

    @Override
    public Support support() {
        return Categories.of(p);
    }

    @Override
    public Expr logDensity(Expr x) {
        return Categories.pick(log(p), x);
    }

    @Override
    public Expr logCdf(Expr x) {
        return log(Categories.totalUpTo(p, x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return log(Categories.totalAbove(p, x));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.categorical(p);
    }
}
