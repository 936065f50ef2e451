package io.credence.internal.result.draws.loo;

import java.util.function.DoubleUnaryOperator;

/** Integrates over one coordinate of a row's latent values. It has working memory, so it belongs to one thread. */
sealed interface Axis permits Quadrature, Summation {
    /**
     * The log of the integral of a function that is given by its log; NaN if that is, or the integral does not settle.
     *
     * @param drawn the coordinate's value in the present draw
     */
    double logIntegral(DoubleUnaryOperator logFunction, double drawn);
}
