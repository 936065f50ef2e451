package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density ∝ (1 + z²/df)^(−(df + 1)/2), with z = (x − location) / scale. */
public record StudentT(Expr df, Expr location, Expr scale) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.positive("df", df), Argument.real("location", location), Argument.positive("scale", scale));
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr logConstant =
                logRising(df.div(2), real(0.5)).minus(log(df.times(Math.PI)).div(2));
        return logConstant
                .minus(log(scale))
                .minus(log1p(square(standardised(x)).div(df)).times(df.plus(1).div(2)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logStudentTCdf(standardised(x), df);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logStudentTCdf(standardised(x).neg(), df);
    }

    /** With 1 degree of freedom or fewer there is no mean, and this is the centre. */
    @Override
    public Expr mean() {
        return location;
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.normal()
                .div(sqrt(noise.gamma(df.div(2))))
                .times(sqrt(df.div(2)).times(scale))
                .plus(location);
    }

    private Expr standardised(Expr x) {
        return x.minus(location).div(scale);
    }
}
