package io.credence.generated.analysis;

import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A parameter that is not Gaussian, such as an sd, with the default prior that the manual gives it.
 *
 * @param value as a function of a coordinate that takes any real number
 * @param logPrior of that coordinate, up to a constant
 * @param truth the coordinate that the data were simulated at
 */
record Scale(String name, DoubleUnaryOperator value, Function<Extent, DoubleUnaryOperator> logPrior, double truth) {
    /** Half a Student t with 3 degrees of freedom. */
    static Scale sd(String name, ToDoubleFunction<Extent> size, double truth) {
        return new Scale(
                name,
                Math::exp,
                extent -> {
                    double scale = size.applyAsDouble(extent);
                    return v -> v - 2 * Math.log1p(Math.pow(Math.exp(v) / scale, 2) / 3);
                },
                Math.log(truth));
    }

    static Scale logNormal(String name, double median, double sd, double truth) {
        return new Scale(
                name, Math::exp, extent -> v -> -Math.pow((v - Math.log(median)) / sd, 2) / 2, Math.log(truth));
    }

    static Scale gamma(String name, double shape, double rate, double truth) {
        return new Scale(name, Math::exp, extent -> v -> shape * v - rate * Math.exp(v), Math.log(truth));
    }

    /** A symmetric beta, from {@code least} to 1. */
    static Scale bounded(String name, double least, double shape, double truth) {
        return new Scale(
                name,
                v -> least + (1 - least) / (1 + Math.exp(-v)),
                extent -> v -> -2 * shape * Math.log(Math.cosh(v / 2)),
                Math.log((truth - least) / (1 - truth)));
    }
}
