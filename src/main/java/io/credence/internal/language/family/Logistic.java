package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** CDF invLogit(z), with z = (x − location) / scale. */
public record Logistic(Expr location, Expr scale) implements KnownMean {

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
        return z.minus(softplus(z).times(2)).minus(log(scale));
    }

    @Override
    public Expr logCdf(Expr x) {
        return softplus(standardised(x).neg()).neg();
    }

    @Override
    public Expr logSurvival(Expr x) {
        return softplus(standardised(x)).neg();
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return logBelow.minus(logAbove).times(scale).plus(location);
    }

    @Override
    public Expr mean() {
        return location;
    }

    @Override
    public Expr draw(Noise noise) {
        return log(noise.exponential().div(noise.exponential())).times(scale).plus(location);
    }

    private Expr standardised(Expr x) {
        return x.minus(location).div(scale);
    }
}
