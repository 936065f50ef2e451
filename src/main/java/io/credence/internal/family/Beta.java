package io.credence.internal.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.kernel.SaddlePoint;
import java.util.List;

/** Density ∝ x^(a − 1)·(1 − x)^(b − 1). */
public record Beta(Expr a, Expr b) implements Distribution {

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
        return HugeCounts.refine(
                plain,
                min(a, b),
                v -> SaddlePoint.logBinomial(v[1] - 1, v[1] + v[2] - 2, v[0]) + Math.log(v[1] + v[2] - 1),
                x,
                a,
                b);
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
    public Expr draw(Noise noise) {
        return noise.beta(a, b);
    }
}
