package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.invLogit;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** The successes in n trials of probability invLogit(eta). */
public record BinomialLogit(Expr n, Expr eta) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("n", n), Argument.real("eta", eta));
    }

    @Override
    public Support support() {
        return Support.integers(0, n);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = x.times(eta).minus(n.times(softplus(eta))).plus(logChoose(n, x));
        return HugeCounts.refine(
                plain,
                HugeCounts.known(x, n),
                () -> HugeCounts.logBinomial(x, n.minus(x), invLogit(eta), invLogit(eta.neg())));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logLowerBetaOfLogit(n.minus(x), x.plus(1), eta.neg());
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerBetaOfLogit(x.plus(1), n.minus(x), eta);
    }

    @Override
    public Expr mean() {
        return n.times(invLogit(eta));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.binomial(n, invLogit(eta));
    }
}
