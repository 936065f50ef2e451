package io.credence.distribution;

import static io.credence.distribution.RowFamily.over;
import static io.credence.distribution.RowFamily.total;
import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.xlogy;

import io.credence.expr.Expr;
import io.credence.internal.graph.RowMaximum;
import java.util.List;

/** Density Γ(Σα) / ΠΓ(αₖ) · Π xₖ^(αₖ−1) on probabilities that sum to 1. */
record Dirichlet(Expr alpha) implements RowFamily {
    @Override
    public List<Argument> arguments() {
        return List.of(Argument.vector("alpha", alpha, Support.strictlyPositive()));
    }

    @Override
    public Support support() {
        return Support.simplex();
    }

    @Override
    public int length() {
        return RowFamily.width(alpha);
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return total(xlogy(over(alpha.minus(1), x.node().shape()), x))
                .plus(logGamma(total(alpha)).minus(total(logGamma(alpha))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        // On the log scale, since gammas of a small shape all underflow to 0.
        return Expr.of(
                RowMaximum.logSoftmax(noise.logGamma(over(alpha, noise.shape())).node())
                        .exp());
    }
}
