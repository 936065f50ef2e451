package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.exp;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** The Poisson with rate exp(eta). */
public record PoissonLog(Expr eta) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("eta", eta));
    }

    @Override
    public Support support() {
        return Support.integers(0, Double.POSITIVE_INFINITY);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr rate = exp(eta);
        Expr plain = x.times(eta).minus(rate).minus(logGamma(x.plus(1)));
        return HugeCounts.refine(plain, HugeCounts.known(x, rate), () -> HugeCounts.logPoisson(x, rate));
    }

    @Override
    public Expr logCdf(Expr x) {
        return poisson().logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        // Where the rate underflows, the next count holds the whole tail.
        return piecewise(eta.lt(-700), logDensity(x.plus(1)), poisson().logSurvival(x));
    }

    @Override
    public Expr mean() {
        return exp(eta);
    }

    @Override
    public Expr draw(Noise noise) {
        return poisson().draw(noise);
    }

    private Poisson poisson() {
        return new Poisson(exp(eta));
    }
}
