package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.sqrt;
import static io.credence.expr.Functions.sum;
import static io.credence.expr.Functions.vec;
import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.constraint.Bounds;
import java.util.List;
import java.util.stream.IntStream;

/** Density ∝ |X|^((df−k−1)/2)·exp(−tr(S⁻¹X)/2), with mean df·S. JAGS takes the inverse of S. */
public record Wishart(Real df, Spread scale) implements MatrixDistribution {
    @Override
    public List<Argument> arguments() {
        Bounds aboveSize = new Bounds(Constant.of(rows() - 1), Bounds.INFINITY, false, true);
        return List.of(Argument.in("df", df, supportOf(aboveSize)), scale.argument());
    }

    @Override
    public Support support() {
        return Support.covariance();
    }

    @Override
    public int rows() {
        return scale.size();
    }

    @Override
    public Real logDensity(Mat x) {
        Spread value = Spread.ofCovariance("x", x);
        return value.logVolume()
                .times(df.minus(rows() + 1))
                .minus(sum(scale.squaredLength(value.factor().transpose())).div(2))
                .minus(scale.logVolume().times(df))
                .minus(logNormaliser());
    }

    /** log(2^(df·k/2)·Γₖ(df/2)). */
    Real logNormaliser() {
        int k = rows();
        return sum(logGamma(shapes())).plus(df.times(k * Math.log(2) / 2)).plus(k * (k - 1) * Math.log(Math.PI) / 4);
    }

    private Vec shapes() {
        return df.minus(vec(IntStream.range(0, rows()).toArray())).div(2);
    }

    /** Bartlett's lower triangular A, for which A·Aᵀ is a draw with the identity as its scale. */
    Mat standardFactor(Noise noise) {
        int k = rows();
        Expr diagonal = sqrt(noise.vector(k).gamma(shapes()).times(2));
        return (Mat) exprOf(Squares.lowerTriangular(
                nodeOf(diagonal), nodeOf(noise.vector(k * (k - 1) / 2).normal())));
    }

    @Override
    public Mat draw(Noise noise) {
        Mat factor = scale.factor().dot(standardFactor(noise));
        return factor.dot(factor.transpose());
    }
}
