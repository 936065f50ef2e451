package io.credence.internal.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The successes in n trials whose shared probability is a beta(a, b). */
public record BetaBinomial(Expr n, Expr a, Expr b) implements Distribution {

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
        return logChoose(n, x)
                .plus(logRising(a, x))
                .plus(logRising(b, n.minus(x)))
                .minus(logRising(a.plus(b), n));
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
    public Expr draw(Noise noise) {
        return noise.binomial(n, noise.beta(a, b));
    }
}
