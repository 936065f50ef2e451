package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.invLogit;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** 1 with probability invLogit(eta), and otherwise 0. */
public record BernoulliLogit(Expr eta) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("eta", eta));
    }

    @Override
    public Support support() {
        return Support.integers(0, 1);
    }

    @Override
    public Expr logDensity(Expr x) {
        return x.times(eta).minus(softplus(eta));
    }

    @Override
    public Expr logCdf(Expr x) {
        return softplus(eta).neg();
    }

    @Override
    public Expr logSurvival(Expr x) {
        return softplus(eta.neg()).neg();
    }

    @Override
    public Expr mean() {
        return invLogit(eta);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.binomial(1, invLogit(eta));
    }
}
