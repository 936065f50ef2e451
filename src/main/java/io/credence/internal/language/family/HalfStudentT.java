package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The absolute value of a Student's t with location 0. */
public record HalfStudentT(Expr df, Expr scale) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("df", df), Argument.positive("scale", scale));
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
        return logLowerBetaOfLogit(real(0.5), df.div(2), logOdds(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logLowerBetaOfLogit(df.div(2), real(0.5), logOdds(x).neg());
    }

    @Override
    public Expr draw(Noise noise) {
        return abs(whole().draw(noise));
    }

    private StudentT whole() {
        return new StudentT(df, real(0), scale);
    }

    /** z² / df is the odds of a beta(1/2, df/2). */
    private Expr logOdds(Expr x) {
        return log(x.div(scale)).times(2).minus(log(df));
    }
}
