package io.credence.model;

import io.credence.distribution.Distributions;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/** Models whose whole density is one Java function of a few named numbers, for {@code Mcmc.metropolis()}. */
public final class Densities {
    private Densities() {}

    /** The distribution proportional to this function, whose argument holds the named numbers in order. */
    public static Model of(ToDoubleFunction<double[]> density, String... names) {
        return ofLog(
                point -> {
                    double value = density.applyAsDouble(point);
                    if (value < 0) {
                        throw new IllegalArgumentException("The function is " + value + " at " + Arrays.toString(names)
                                + " = " + Arrays.toString(point)
                                + ", so it is not a density: a density is never negative."
                                + " If it is a log density, use Densities.ofLog.");
                    }
                    return Math.log(value);
                },
                names);
    }

    /**
     * The same from the function's log, which does not underflow far from the mode. It is −∞ where the density is 0.
     */
    public static Model ofLog(ToDoubleFunction<double[]> logDensity, String... names) {
        Model.Builder builder = Model.builder();
        Expr[] coordinates = Arrays.stream(names)
                .map(name -> builder.prior(name, Distributions.flat()))
                .toArray(Expr[]::new);
        return builder.factor("the density", Functions.apply(logDensity, coordinates))
                .build();
    }
}
