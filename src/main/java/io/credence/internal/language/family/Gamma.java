package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density ∝ x^(shape − 1)·exp(−rate·x). Takes the rate; commons-math3 takes the scale, 1/rate. */
public record Gamma(Expr shape, Expr rate) implements Concentrating, KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("shape", shape), Argument.positive("rate", rate));
    }

    @Override
    public Support support() {
        return Support.positive();
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = xlogy(shape.minus(1), x)
                .minus(rate.times(x))
                .plus(shape.times(log(rate)).minus(logGamma(shape)));
        return HugeCounts.refine(plain, size(x), () -> preciseLogDensity(x));
    }

    @Override
    public Expr size(Expr x) {
        return Tightness.shape(shape, x, Functions::log, shape, rate);
    }

    @Override
    public Expr preciseLogDensity(Expr x) {
        return HugeCounts.logPoisson(shape, rate.times(x)).plus(log(shape)).minus(log(x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logLowerGamma(shape, rate.times(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logUpperGamma(shape, rate.times(x));
    }

    @Override
    public Expr mean() {
        return shape.div(rate);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.gamma(shape).div(rate);
    }
}
