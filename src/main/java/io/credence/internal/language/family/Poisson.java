package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Probability rate^x·exp(−rate) / x!. */
public record Poisson(Expr rate) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.nonNegative("rate", rate));
    }

    @Override
    public Support support() {
        return Support.integers(0, Double.POSITIVE_INFINITY);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = xlogy(x, rate).minus(rate).minus(logGamma(x.plus(1)));
        return HugeCounts.refine(plain, HugeCounts.known(x, rate), () -> HugeCounts.logPoisson(x, rate));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logUpperGamma(x.plus(1), rate);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerGamma(x.plus(1), rate);
    }

    @Override
    public Expr mean() {
        return rate;
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.poisson(rate);
    }
}
