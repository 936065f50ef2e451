package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import java.util.List;

/** How many of the increasing cutpoints lie below eta plus logistic noise: P(X ≤ k) = invLogit(cutpoints[k] − eta). */
public record OrderedLogistic(Expr eta, Vec cutpoints) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("eta", eta), Argument.vector("cutpoints", cutpoints, Support.ordered()));
    }

    @Override
    public Support support() {
        return Support.integers(0, cutpoints.length());
    }

    @Override
    public Expr logDensity(Expr x) {
        // invLogit(b) − invLogit(a) = invLogit(b)·invLogit(−a)·(1 − exp(a − b)), which does not cancel.
        Expr logGaps = log1mExp(floors().minus(ceilings()));
        return logCdf(x)
                .minus(softplus(Categories.pick(floors(), x).minus(eta)))
                .plus(Categories.pick(logGaps, x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return softplus(eta.minus(Categories.pick(ceilings(), x))).neg();
    }

    @Override
    public Expr logSurvival(Expr x) {
        return softplus(Categories.pick(ceilings(), x).minus(eta)).neg();
    }

    @Override
    public Expr draw(Noise noise) {
        Expr latent = new Logistic(eta, real(1)).draw(noise);
        Expr passed = real(0);
        for (int k = 0; k < cutpoints.length(); k++) {
            passed = passed.plus(latent.gt(cutpoints.at(k)));
        }
        return passed;
    }

    private Vec floors() {
        return concat(real(Double.NEGATIVE_INFINITY), cutpoints);
    }

    private Vec ceilings() {
        return concat(cutpoints, real(Double.POSITIVE_INFINITY));
    }
}
