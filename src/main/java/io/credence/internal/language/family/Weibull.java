package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.log1p;
import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.sqrt;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Survival exp(−(x/scale)^shape). JAGS takes the rate, scale^(−shape). */
public record Weibull(Expr shape, Expr scale) implements Concentrating, KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("shape", shape), Argument.positive("scale", scale));
    }

    @Override
    public Support support() {
        return Support.positive();
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr plain = log(shape)
                .minus(shape.times(log(scale)))
                .plus(xlogy(shape.minus(1), x))
                .plus(logSurvival(x));
        return HugeCounts.refine(plain, size(x), () -> preciseLogDensity(x));
    }

    @Override
    public Expr size(Expr x) {
        // Here it is the standard deviation of log x that is about 1 / shape.
        return HugeCounts.known(shape, sqrt(Tightness.shape(shape, x, Functions::log, shape, scale)));
    }

    @Override
    public Expr preciseLogDensity(Expr x) {
        Expr logHazard = shape.times(log1p(x.minus(scale).div(scale)));
        return log(shape).minus(log(x)).plus(logHazard).minus(exp(logHazard));
    }

    @Override
    public Expr logCdf(Expr x) {
        return Hazards.logFailure(logHazard(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return exp(logHazard(x)).neg();
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return exp(Hazards.logHazard(logBelow, logAbove).div(shape)).times(scale);
    }

    @Override
    public Expr mean() {
        return scale.times(exp(logGamma(real(1).div(shape).plus(1))));
    }

    @Override
    public Expr draw(Noise noise) {
        return exp(log(noise.exponential()).div(shape)).times(scale);
    }

    private Expr logHazard(Expr x) {
        return xlogy(shape, x).minus(shape.times(log(scale)));
    }
}
