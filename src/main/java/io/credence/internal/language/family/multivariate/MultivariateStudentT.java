package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.log1p;
import static io.credence.expr.Functions.logRising;
import static io.credence.expr.Functions.real;
import static io.credence.internal.language.distribution.RowFamily.over;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.language.distribution.KnownMeanVector;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import java.util.List;

/** Density ∝ (1 + |L⁻¹(x − location)|²/df)^(−(df+k)/2), where L·Lᵀ is the scale matrix. */
public record MultivariateStudentT(Expr df, Expr location, Spread spread) implements KnownMeanVector {
    public MultivariateStudentT {
        spread.requireFits("location", location);
    }

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.positive("df", df), Argument.vector("location", location, Support.real()), spread.argument());
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public int length() {
        return spread.size();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        Expr power = df.plus(length()).div(2);
        Expr logConstant = logRising(df.div(2), real(0.5 * length()))
                .minus(log(df.times(Math.PI)).times(0.5 * length()))
                .minus(spread.logVolume());
        Expr distance = spread.squaredDistance(x, location);
        return logConstant.minus(power.times(log1p(distance.div(df))));
    }

    @Override
    public Expr mean(Shape shape) {
        return over(location, shape);
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Expr half = df.div(2);
        Expr stretch =
                exp(log(half).minus(RowFamily.forEachRow(noise).logGamma(half)).div(2));
        Expr normal = spread.colour(noise.normal());
        return normal.times(exprOf(RowMaximum.spread(nodeOf(stretch), nodeOf(normal))))
                .plus(over(location, Noises.shapeOf(noise)));
    }
}
