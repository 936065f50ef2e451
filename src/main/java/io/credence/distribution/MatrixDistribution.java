package io.credence.distribution;

import io.credence.expr.Mat;
import io.credence.expr.Real;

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
}
