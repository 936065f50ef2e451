package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.real;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density rate·exp(−rate·x). Takes the rate; commons-math3 takes the mean, 1/rate. */
public record Exponential(Expr rate) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("rate", rate));
    }

    @Override
    public Support support() {
        return Support.positive();
    }

    @Override
    public Expr logDensity(Expr x) {
        return log(rate).minus(rate.times(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return rate.times(x).neg();
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return logAbove.neg().div(rate);
    }

    @Override
    public Expr mean() {
        return real(1).div(rate);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.exponential().div(rate);
    }
}
