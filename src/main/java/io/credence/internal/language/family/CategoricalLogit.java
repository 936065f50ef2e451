package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import java.util.List;

/** The categorical with probabilities softmax(eta). */
public record CategoricalLogit(Expr eta) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.vector("eta", eta, Support.real()));
    }

    @Override
    public Support support() {
        return Categories.of(eta);
    }

    @Override
    public Expr logDensity(Expr x) {
        return categorical().logDensity(x);
    }

    @Override
    public Expr logCdf(Expr x) {
        return categorical().logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return categorical().logSurvival(x);
    }

    @Override
    public Expr draw(Noise noise) {
        return categorical().draw(noise);
    }

    private Categorical categorical() {
        return new Categorical(eta instanceof Mat rows ? softmax(rows) : softmax((Vec) eta));
    }
}
