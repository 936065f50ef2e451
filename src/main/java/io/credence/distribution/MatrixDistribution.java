package io.credence.distribution;

import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.ArrayCalculator;

/** A family of distributions of one matrix. */
public interface MatrixDistribution extends Family {
    /** The number of rows of a value. */
    int rows();

    /** The number of columns of a value; by default it is square. */
    default int columns() {
        return rows();
    }

    /** The log density of a matrix, with its normalising constant. */
    default Real logDensity(Mat x) {
        throw new NotDefinedException(this, "logDensity");
    }

    /** A draw, as a function of fresh noise in the shape of the result. */
    default Mat draw(Noise noise) {
        throw new NotDefinedException(this, "draw");
    }

    /** The log density at x, where the arguments are constants; −∞ outside the support. */
    default double logDensity(double[][] x) {
        return new ArrayCalculator(this).logDensity(Functions.mat(x));
    }

    /** n independent draws, the same for the same seed. */
    default double[][][] sample(int n, long seed) {
        return new ArrayCalculator(this)
                .sample(n, seed)
                .map(draw -> Data.rows(Shape.matrix(rows(), columns()), draw))
                .toArray(double[][][]::new);
    }
}
