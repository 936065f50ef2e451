package io.credence.internal.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.kernel.SaddlePoint;
import java.util.List;

/** Density ∝ x^(−shape − 1)·exp(−scale/x): the reciprocal of a gamma whose rate is this scale. */
public record InverseGamma(Expr shape, Expr scale) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("shape", shape), Argument.positive("scale", scale));
    }

    @Override
    public Support support() {
        return Support.strictlyPositive();
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = shape.times(log(scale))
                .minus(logGamma(shape))
                .minus(shape.plus(1).times(log(x)))
                .minus(scale.div(x));
        return HugeCounts.refine(
                plain, shape, v -> SaddlePoint.logPoisson(v[1], v[2] / v[0]) + Math.log(v[1] / v[0]), x, shape, scale);
    }

    @Override
    public Expr logCdf(Expr x) {
        return logUpperGamma(shape, scale.div(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerGamma(shape, scale.div(x));
    }

    @Override
    public Expr draw(Noise noise) {
        return scale.div(noise.gamma(shape));
    }
}
