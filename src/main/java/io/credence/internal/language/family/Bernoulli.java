package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** 1 with probability p, and otherwise 0. */
public record Bernoulli(Expr p) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.probability("p", p));
    }

    @Override
    public Support support() {
        return Support.integers(0, 1);
    }

    @Override
    public Expr logDensity(Expr x) {
        return xlogy(x, p).plus(xlog1py(real(1).minus(x), p.neg()));
    }

    @Override
    public Expr logCdf(Expr x) {
        return log1p(p.neg());
    }

    @Override
    public Expr logSurvival(Expr x) {
        return log(p);
    }

    @Override
    public Expr mean() {
        return p;
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.binomial(1, p);
    }
}
