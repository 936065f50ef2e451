package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density exp(−|z|) / (2·scale), with z = (x − location) / scale. JAGS takes the rate, 1/scale. */
public record Laplace(Expr location, Expr scale) implements KnownMean {
    private static final double LOG_TWO = Math.log(2);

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
        return abs(x.minus(location)).div(scale).neg().minus(log(scale).plus(LOG_TWO));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logTail(standardised(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logTail(standardised(x).neg());
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return where(
                        logBelow.lt(logAbove),
                        logBelow.plus(LOG_TWO),
                        logAbove.plus(LOG_TWO).neg())
                .times(scale)
                .plus(location);
    }

    @Override
    public Expr mean() {
        return location;
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.exponential().minus(noise.exponential()).times(scale).plus(location);
    }

    private Expr standardised(Expr x) {
        return x.minus(location).div(scale);
    }

    private static Expr logTail(Expr z) {
        return piecewise(z.lt(0), z.minus(LOG_TWO), log1mExp(z.neg().minus(LOG_TWO)));
    }
}
