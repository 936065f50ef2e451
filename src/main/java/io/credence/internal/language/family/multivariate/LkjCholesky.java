package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.logGamma;
import static io.credence.expr.Functions.repeatColumns;
import static io.credence.expr.Functions.rowSums;
import static io.credence.expr.Functions.sqrt;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.sum;
import static io.credence.expr.Functions.vec;
import static io.credence.expr.Functions.xlogy;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.algebra.Squares;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The Cholesky factor L of a correlation matrix whose density is ∝ |L·Lᵀ|^(eta−1) (Lewandowski, Kurowicka and Joe,
 * 2009). The rows are independent: row i is i standard normals and the root of a chi-squared, scaled to length 1.
 */
public record LkjCholesky(int rows, Real eta) implements MatrixDistribution {
    public LkjCholesky {
        if (rows < 1) {
            throw new IllegalArgumentException(
                    "The size is " + rows + ", but lkjCholesky(size, eta) takes sizes from 1.");
        }
    }

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.count("size", Functions.real(rows)), Argument.positive("eta", eta));
    }

    @Override
    public Support support() {
        return Support.correlationCholesky();
    }

    /** Half the degrees of freedom of the chi-squared in each row but the first. */
    private Vec shapes() {
        return eta.plus(vec(
                IntStream.range(1, rows).mapToDouble(i -> (rows - 1 - i) / 2.0).toArray()));
    }

    @Override
    public Real logDensity(Mat x) {
        Vec diagonal = ((Vec) exprOf(Squares.diagonal(nodeOf(x)))).slice(1, rows);
        Real logConstant = logGamma(eta.plus((rows - 1) / 2.0))
                .times(rows - 1)
                .minus(sum(logGamma(shapes())))
                .minus(rows * (rows - 1) * Math.log(Math.PI) / 4);
        return sum(xlogy(shapes().minus(1).times(2), diagonal)).plus(logConstant);
    }

    @Override
    public Mat draw(Noise noise) {
        Vec diagonal = Functions.concat(
                Functions.real(1), sqrt(noise.vector(rows - 1).gamma(shapes()).times(2)));
        Expr below = noise.vector(rows * (rows - 1) / 2).normal();
        Mat unscaled = (Mat) exprOf(Squares.lowerTriangular(nodeOf(diagonal), nodeOf(below)));
        return unscaled.div(repeatColumns(sqrt(rowSums(square(unscaled))), rows));
    }
}
