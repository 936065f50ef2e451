package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Counts with variance mean + mean²/dispersion, as in Stan's neg_binomial_2. */
public record NegativeBinomial(Expr mean, Expr dispersion) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.nonNegative("mean", mean), Argument.positive("dispersion", dispersion));
    }

    @Override
    public Support support() {
        return Support.integers(0, Double.POSITIVE_INFINITY);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr logWays = logRising(dispersion, x).minus(logGamma(x.plus(1)));
        Expr plain = logWays.plus(xlogy(x, mean))
                .minus(x.times(log(dispersion)))
                .minus(x.plus(dispersion).times(log1p(mean.div(dispersion))));
        return HugeCounts.refine(plain, HugeCounts.known(x, mean), () -> asBinomial(x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logLowerBetaOfLogit(dispersion, x.plus(1), logOdds().neg());
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerBetaOfLogit(x.plus(1), dispersion, logOdds());
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.poisson(noise.gamma(dispersion).times(mean.div(dispersion)));
    }

    private Expr logOdds() {
        return log(mean).minus(log(dispersion));
    }

    private Expr asBinomial(Expr x) {
        Expr total = mean.plus(dispersion);
        return HugeCounts.logBinomial(x, dispersion, mean.div(total), dispersion.div(total))
                .minus(log1p(x.div(dispersion)));
    }
}
