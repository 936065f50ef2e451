package io.credence.internal.language.family.multivariate;

import static io.credence.internal.language.distribution.RowFamily.over;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.KnownMeanVector;
import io.credence.internal.language.distribution.Noises;
import java.util.List;

/** Density exp(−|L⁻¹(x − mean)|²/2) / (|L|·(2π)^(k/2)), where L·Lᵀ is the covariance. JAGS takes its inverse. */
public record MultivariateNormal(String name, Expr mean, Spread spread) implements KnownMeanVector {
    public MultivariateNormal {
        spread.requireFits("mean", mean);
    }

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.vector("mean", mean, Support.real()), spread.argument());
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
        return spread.squaredDistance(x, mean)
                .times(-0.5)
                .minus(spread.logVolume().plus(length() * 0.5 * Math.log(2 * Math.PI)));
    }

    @Override
    public Expr mean(Shape shape) {
        return over(mean, shape);
    }

    @Override
    public Expr drawByRow(Noise noise) {
        return spread.colour(noise.normal()).plus(over(mean, Noises.shapeOf(noise)));
    }
}
