package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import java.util.List;

/** Density ∝ x^(−shape − 1)·exp(−scale/x): the reciprocal of a gamma whose rate is this scale. */
public record InverseGamma(Expr shape, Expr scale) implements Concentrating {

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
        return HugeCounts.refine(plain, size(x), () -> preciseLogDensity(x));
    }

    @Override
    public Expr size(Expr x) {
        return Tightness.shape(shape, x, Functions::log, shape, scale);
    }

    @Override
    public Expr preciseLogDensity(Expr x) {
        return HugeCounts.logPoisson(shape, scale.div(x)).plus(log(shape)).minus(log(x));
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
