package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.family.HugeCounts.logPeak;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** The successes in n trials whose shared probability is a beta(a, b). */
public record BetaBinomial(Expr n, Expr a, Expr b) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("n", n), Argument.positive("a", a), Argument.positive("b", b));
    }

    @Override
    public Support support() {
        return Support.integers(0, n);
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = logChoose(n, x)
                .plus(logRising(a, x))
                .plus(logRising(b, n.minus(x)))
                .minus(logRising(a.plus(b), n));
        return HugeCounts.refine(plain, n, () -> byBayesRule(x, n.minus(x)));
    }

    /** The likelihood times the prior over the posterior. That holds for any p, and cancels least at its mean. */
    private Expr byBayesRule(Expr successes, Expr failures) {
        Expr laterA = a.plus(successes);
        Expr laterB = b.plus(failures);
        Expr total = laterA.plus(laterB);
        Expr p = laterA.div(total);
        Expr q = laterB.div(total);
        Expr prior = HugeCounts.logBinomial(a, b, p, q).plus(Beta.logHarmonic(a, b));
        Expr posterior =
                logPeak(laterA).plus(logPeak(laterB)).minus(logPeak(total)).plus(Beta.logHarmonic(laterA, laterB));
        return HugeCounts.logBinomial(successes, failures, p, q).plus(prior).minus(posterior);
    }

    @Override
    public Expr logCdf(Expr x) {
        return logBetaBinomialCdf(x, n, a, b);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logBetaBinomialCdf(n.minus(x).minus(1), n, b, a);
    }

    @Override
    public Expr mean() {
        return n.times(a.div(a.plus(b)));
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.binomial(n, noise.beta(a, b));
    }
}
