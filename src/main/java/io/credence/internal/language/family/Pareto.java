package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Survival (minimum/x)^shape, from the minimum upward. */
public record Pareto(Expr minimum, Expr shape) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("minimum", minimum), Argument.positive("shape", shape));
    }

    @Override
    public Support support() {
        return Support.interval(minimum, Double.POSITIVE_INFINITY);
    }

    @Override
    public Expr logDensity(Expr x) {
        return log(shape).plus(shape.times(log(minimum))).minus(shape.plus(1).times(log(x)));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return log1p(x.minus(minimum).div(minimum)).times(shape).neg();
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return exp(logAbove.neg().div(shape)).times(minimum);
    }

    @Override
    public Expr draw(Noise noise) {
        return exp(noise.exponential().div(shape)).times(minimum);
    }
}
