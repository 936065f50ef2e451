package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** CDF exp(−exp(−z)), with z = (x − location) / scale: the law of a maximum. */
public record Gumbel(Expr location, Expr scale) implements Distribution {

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
        Expr z = standardised(x);
        return z.plus(exp(z.neg())).plus(log(scale)).neg();
    }

    @Override
    public Expr logCdf(Expr x) {
        return exp(standardised(x).neg()).neg();
    }

    @Override
    public Expr logSurvival(Expr x) {
        return Hazards.logFailure(standardised(x).neg());
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return location.minus(Hazards.logHazard(logAbove, logBelow).times(scale));
    }

    @Override
    public Expr draw(Noise noise) {
        return location.minus(log(noise.exponential()).times(scale));
    }

    private Expr standardised(Expr x) {
        return x.minus(location).div(scale);
    }
}
