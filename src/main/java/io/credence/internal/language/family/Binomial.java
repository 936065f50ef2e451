package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.min;
import static io.credence.expr.Functions.real;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** The successes in n trials of probability p. JAGS takes p first. */
public record Binomial(Expr n, Expr p) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("n", n), Argument.probability("p", p));
    }

    @Override
    public Support support() {
        return Support.integers(0, n);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = xlogy(x, p).plus(xlog1py(n.minus(x), p.neg())).plus(logChoose(n, x));
        return HugeCounts.refine(
                plain,
                HugeCounts.known(min(x, n.minus(x)), HugeCounts.known(x, n)),
                () -> HugeCounts.logBinomial(x, n.minus(x), p, real(1).minus(p)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logUpperBeta(x.plus(1), n.minus(x), p);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerBeta(x.plus(1), n.minus(x), p);
    }

    @Override
    public Expr mean() {
        return n.times(p);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.binomial(n, p);
    }
}
