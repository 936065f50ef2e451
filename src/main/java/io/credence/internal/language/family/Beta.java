package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.log1p;
import static io.credence.expr.Functions.real;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density ∝ x^(a − 1)·(1 − x)^(b − 1). */
public record Beta(Expr a, Expr b) implements Concentrating, KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("a", a), Argument.positive("b", b));
    }

    @Override
    public Support support() {
        return Support.interval(0, 1);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = xlogy(a.minus(1), x).plus(xlog1py(b.minus(1), x.neg())).minus(logBeta(a, b));
        return HugeCounts.refine(plain, size(x), () -> preciseLogDensity(x));
    }

    @Override
    public Expr size(Expr x) {
        return Tightness.shape(min(a, b), x, Functions::logit, a, b);
    }

    @Override
    public Expr preciseLogDensity(Expr x) {
        return HugeCounts.logBinomial(a, b, x, real(1).minus(x))
                .plus(logHarmonic(a, b))
                .minus(log(x))
                .minus(log1p(x.neg()));
    }

    /** log(a·b / (a + b)). A beta's density is a binomial's probability, times this, over x·(1 − x). */
    static Expr logHarmonic(Expr a, Expr b) {
        return log(a).plus(log(b)).minus(log(a.plus(b)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logLowerBeta(a, b, x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logUpperBeta(a, b, x);
    }

    @Override
    public Expr mean() {
        return a.div(a.plus(b));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.beta(a, b);
    }
}
