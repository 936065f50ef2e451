package io.credence.mcmc;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Values;

/** One chain's present values, as a {@link Step} sees them. It may set only its own parameters. */
public interface State extends Values {
    /** Sets a scalar parameter. */
    void set(Real parameter, double value);

    /** Sets a vector parameter. */
    void set(Vec parameter, double[] values);

    /** Sets a matrix parameter. */
    void set(Mat parameter, double[][] values);

    /** The log density, up to terms that do not read the step's parameters; −∞ outside their supports. */
    double logDensity();
}
