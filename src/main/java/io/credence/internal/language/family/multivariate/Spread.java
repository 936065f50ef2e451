package io.credence.internal.language.family.multivariate;

import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.sum;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.language.distribution.RowFamily;
import java.util.stream.IntStream;

/** The scale matrix of a multivariate family, as the user gave it and as its Cholesky factor L. */
public record Spread(Argument argument, Mat factor) {
    /** Folding costs this factor more than one pass over the data. */
    private static final int WIDEST_FOLDED = 30;

    public static Spread ofCovariance(String name, Mat covariance) {
        Squares.require(nodeOf(covariance), name);
        return new Spread(
                Argument.matrix(name, covariance, Support.covariance()), (Mat) exprOf(Cholesky.of(nodeOf(covariance))));
    }

    public static Spread ofFactor(String name, Mat factor) {
        Squares.require(nodeOf(factor), name);
        return new Spread(Argument.matrix(name, factor, Support.choleskyFactor()), factor);
    }

    int size() {
        return factor.rows();
    }

    void requireFits(String name, Expr centre) {
        if (centre instanceof Real || RowFamily.width(centre) != size()) {
            throw new IllegalArgumentException(name + " is " + nodeOf(centre).shape() + ", but " + argument.name()
                    + " is " + nodeOf(factor).shape() + ". Give " + name + " a length of " + size()
                    + ", in each row if it has rows.");
        }
    }

    /** |L⁻¹(x − centre)|² for a vector x, or for each row. */
    Expr squaredDistance(Expr x, Expr centre) {
        if (x instanceof Mat rows
                && nodeOf(rows).isConstant()
                && centre instanceof Vec shared
                && size() <= WIDEST_FOLDED
                && rows.rows() > 4 * size()) {
            return asRegressions(rows, shared);
        }
        return squaredLength(x.minus(RowFamily.over(centre, nodeOf(x).shape())));
    }

    /** Each element of L⁻¹(x − centre) as a linear predictor, so that a sum over the data folds to a few rows. */
    private Expr asRegressions(Mat rows, Vec centre) {
        Vec origin = rows.row(0);
        Mat design = rows.minus(Functions.repeatRows(origin, rows.rows()));
        Mat inverse = Functions.solveLower(factor, Functions.identity(size()));
        Vec offsets = Functions.solveLower(factor, centre.minus(origin));
        return exprOf(Sum.all(IntStream.range(0, size())
                .mapToObj(j -> nodeOf(square(design.dot(inverse.row(j)).minus(offsets.at(j)))))
                .toList()));
    }

    /** |L⁻¹r|² for a vector r, or for each row. */
    Expr squaredLength(Expr residuals) {
        return RowFamily.total(square(exprOf(TriangularSolve.LOWER.of(nodeOf(factor), nodeOf(residuals)))));
    }

    /** L·z for a vector z, or for each row. */
    Expr colour(Expr white) {
        return white instanceof Mat rows ? rows.dot(factor.transpose()) : factor.dot((Vec) white);
    }

    /** log |L|, which is half the log determinant of the matrix. */
    Real logVolume() {
        return sum(log(exprOf(Squares.diagonal(nodeOf(factor)))));
    }
}
