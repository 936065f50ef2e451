package io.credence.model;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;

/** The parameters' values at one point. Valid only during the call that it is passed to. */
public interface Values {
    /** The value of a parameter, or of any expression of the parameters. */
    double get(Real x);

    /** A copy of a vector's values. */
    double[] get(Vec x);

    /** One element of a vector. Allocates nothing. */
    double get(Vec x, int index);

    /** A copy of a matrix's values, row by row. */
    double[][] get(Mat x);
}
