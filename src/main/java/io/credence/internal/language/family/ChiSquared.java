package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The gamma with shape df/2 and rate 1/2. */
public record ChiSquared(Expr df) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("df", df));
    }

    @Override
    public Support support() {
        return Support.positive();
    }

    @Override
    public Expr logDensity(Expr x) {
        return gamma().logDensity(x);
    }

    @Override
    public Expr logCdf(Expr x) {
        return gamma().logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return gamma().logSurvival(x);
    }

    @Override
    public Expr draw(Noise noise) {
        return gamma().draw(noise);
    }

    private Gamma gamma() {
        return new Gamma(df.div(2), real(0.5));
    }
}
