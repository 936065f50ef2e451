package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.square;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** The exponential of a normal, whose mean and standard deviation are the arguments. */
public record LogNormal(Expr meanLog, Expr sdLog) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("meanLog", meanLog), Argument.positive("sdLog", sdLog));
    }

    @Override
    public Support support() {
        return Support.strictlyPositive();
    }

    @Override
    public Expr logDensity(Expr x) {
        return ofLog().logDensity(log(x)).minus(log(x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return ofLog().logCdf(log(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return ofLog().logSurvival(log(x));
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        return exp(ofLog().quantile(logBelow, logAbove));
    }

    @Override
    public Expr mean() {
        return exp(meanLog.plus(square(sdLog).div(2)));
    }

    @Override
    public Expr draw(Noise noise) {
        return exp(ofLog().draw(noise));
    }

    private Normal ofLog() {
        return new Normal(meanLog, sdLog);
    }
}
