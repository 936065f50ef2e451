package io.credence.distribution;

import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.sum;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;

/** The scale matrix of a multivariate family, as the user gave it and as its Cholesky factor L. */
record Spread(Argument argument, Mat factor) {
    static Spread ofCovariance(String name, Mat covariance) {
        Squares.require(covariance.node(), name);
        return new Spread(
                Argument.matrix(name, covariance, Support.covariance()), (Mat) Expr.of(Cholesky.of(covariance.node())));
    }

    static Spread ofFactor(String name, Mat factor) {
        Squares.require(factor.node(), name);
        return new Spread(Argument.matrix(name, factor, Support.choleskyFactor()), factor);
    }

    int size() {
        return factor.rows();
    }

    void requireFits(String name, Expr centre) {
        if (centre instanceof Real || RowFamily.width(centre) != size()) {
            throw new IllegalArgumentException(name + " is " + centre.node().shape() + ", but " + argument.name()
                    + " is " + factor.node().shape() + ". Give " + name + " a length of " + size()
                    + ", in each row if it has rows.");
        }
    }

    /** |L⁻¹r|² for a vector r, or for each row. */
    Expr squaredDistance(Expr residuals) {
        return RowFamily.total(square(Expr.of(TriangularSolve.LOWER.of(factor.node(), residuals.node()))));
    }

    /** L·z for a vector z, or for each row. */
    Expr colour(Expr white) {
        return white instanceof Mat rows ? rows.dot(factor.transpose()) : factor.dot((Vec) white);
    }

    /** log |L|, which is half the log determinant of the matrix. */
    Real logVolume() {
        return sum(log(Expr.of(Squares.diagonal(factor.node()))));
    }
}
