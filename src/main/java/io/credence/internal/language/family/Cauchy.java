package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Density 1 / (π·scale·(1 + z²)), with z = (x − location) / scale. */
public record Cauchy(Expr location, Expr scale) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("location", location), Argument.positive("scale", scale));
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public Expr logDensity(Expr x) {
        return studentT().logDensity(x);
    }

    @Override
    public Expr logCdf(Expr x) {
        return studentT().logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return studentT().logSurvival(x);
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        Expr angle = exp(min(logBelow, logAbove)).times(Math.PI);
        return cos(angle)
                .div(sin(angle))
                .times(logAbove.lt(logBelow).minus(logBelow.lt(logAbove)))
                .times(scale)
                .plus(location);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.normal().div(noise.normal()).times(scale).plus(location);
    }

    private StudentT studentT() {
        return new StudentT(real(1), location, scale);
    }
}
