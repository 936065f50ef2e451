package io.credence.internal.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Survival exp(−(x/scale)^shape). JAGS takes the rate, scale^(−shape). */
public record Weibull(Expr shape, Expr scale) implements Distribution {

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
        return log(shape)
                .minus(shape.times(log(scale)))
                .plus(xlogy(shape.minus(1), x))
                .plus(logSurvival(x));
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
    public Expr draw(Noise noise) {
        return exp(log(noise.exponential()).div(shape)).times(scale);
    }

    private Expr logHazard(Expr x) {
        return xlogy(shape, x).minus(shape.times(log(scale)));
    }
}
