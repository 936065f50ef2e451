package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The absolute value of a normal with mean 0. */
public record HalfNormal(Expr sd) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("sd", sd));
    }

    @Override
    public Support support() {
        return Support.positive();
    }

    @Override
    public Expr logDensity(Expr x) {
        return whole().logDensity(x).plus(Math.log(2));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logLowerGamma(real(0.5), square(x.div(sd)).div(2));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return whole().logSurvival(x).plus(Math.log(2));
    }

    @Override
    public Expr draw(Noise noise) {
        return abs(whole().draw(noise));
    }

    private Normal whole() {
        return new Normal(real(0), sd);
    }
}
