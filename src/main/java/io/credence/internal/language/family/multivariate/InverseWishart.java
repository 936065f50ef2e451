package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.sum;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;
import java.util.List;

/** Density ∝ |X|^(−(df+k+1)/2)·exp(−tr(S·X⁻¹)/2), with mean S / (df − k − 1). */
public record InverseWishart(Real df, Spread scale) implements MatrixDistribution {
    private Wishart wishart() {
        return new Wishart(df, scale);
    }

    @Override
    public List<Argument> arguments() {
        return wishart().arguments();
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
        return scale.logVolume()
                .times(df)
                .minus(value.logVolume().times(df.plus(rows() + 1)))
                .minus(sum(value.squaredLength(scale.factor().transpose())).div(2))
                .minus(wishart().logNormaliser());
    }

    @Override
    public Mat draw(Noise noise) {
        Node root = TriangularSolve.LOWER.of(nodeOf(wishart().standardFactor(noise)), nodeOf(scale.factor()));
        return (Mat) exprOf(Squares.timesTranspose(root));
    }
}
