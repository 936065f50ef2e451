package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.xlogy;
import static io.credence.internal.language.distribution.RowFamily.over;
import static io.credence.internal.language.distribution.RowFamily.total;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.language.distribution.KnownMeanVector;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import io.credence.internal.language.family.HugeCounts;
import io.credence.internal.language.family.Tightness;
import java.util.List;

/** Density Γ(Σα) / ΠΓ(αₖ) · Π xₖ^(αₖ−1) on probabilities that sum to 1. */
public record Dirichlet(Expr alpha) implements KnownMeanVector {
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
        Expr plain = total(xlogy(over(alpha.minus(1), nodeOf(x).shape()), x))
                .plus(logGamma(total(alpha)).minus(total(logGamma(alpha))));
        Expr concentration = total(alpha);
        Expr shapes = over(alpha, nodeOf(x).shape());
        return HugeCounts.refine(plain, Tightness.shape(concentration, x, Functions::log, shapes), () -> {
            Expr means = x.times(exprOf(RowMaximum.spread(nodeOf(concentration), nodeOf(x))));
            return total(HugeCounts.logShare(shapes, means).plus(log(shapes)).minus(log(x)))
                    .minus(HugeCounts.logPeak(concentration).plus(log(concentration)));
        });
    }

    @Override
    public Expr mean(Shape shape) {
        Expr shapes = over(alpha, shape);
        return shapes.div(exprOf(RowMaximum.spread(nodeOf(total(shapes)), nodeOf(shapes))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        // On the log scale, since gammas of a small shape all underflow to 0.
        return exprOf(RowMaximum.logSoftmax(nodeOf(noise.logGamma(over(alpha, Noises.shapeOf(noise)))))
                .exp());
    }
}
