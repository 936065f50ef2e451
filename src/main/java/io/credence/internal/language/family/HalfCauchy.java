package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** The absolute value of a Cauchy with location 0. */
public record HalfCauchy(Expr scale) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("scale", scale));
    }

    @Override
    public Support support() {
        return Support.positive();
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
    public Expr draw(Noise noise) {
        return abs(new Cauchy(real(0), scale).draw(noise));
    }

    private HalfStudentT studentT() {
        return new HalfStudentT(real(1), scale);
    }
}
