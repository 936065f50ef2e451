package io.credence.distribution;

import io.credence.internal.language.distribution.Checked;
import io.credence.internal.numeric.kernel.Crossing;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.AbstractIntegerDistribution;
import org.apache.commons.math3.distribution.AbstractRealDistribution;
import org.apache.commons.math3.distribution.ConstantRealDistribution;
import org.apache.commons.math3.distribution.EnumeratedRealDistribution;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.exception.NumberIsTooLargeException;
import org.apache.commons.math3.exception.NumberIsTooSmallException;
import org.apache.commons.math3.random.EmpiricalDistribution;
import org.jspecify.annotations.Nullable;

/**
 * Adapts commons-math3's distributions. Only their densities and CDFs are called, which hold no state. Draws invert the
 * CDF by our own search, since theirs stops at an absolute error of 1e-9 and their generators are not thread-safe.
 */
final class CommonsMath {
    private static final double HUGE = 1e100;

    private CommonsMath() {}

    static Distribution adapt(RealDistribution source) {
        if (source instanceof EnumeratedRealDistribution || source instanceof ConstantRealDistribution) {
            throw new IllegalArgumentException(
                    source.getClass().getSimpleName() + " puts probability on single values, so it"
                            + " has no density. Declare a categorical parameter, and pick the value with"
                            + " vec(values).at(it).");
        }
        if (source instanceof EmpiricalDistribution bins) {
            return adapt(new Histogram(bins));
        }
        DoubleUnaryOperator logDensity =
                source instanceof AbstractRealDistribution full ? full::logDensity : x -> Math.log(source.density(x));
        return adapt(
                source,
                source.getSupportLowerBound(),
                source.getSupportUpperBound(),
                false,
                x -> orElse(logDensity, x, NumberIsTooSmallException.class, Double.POSITIVE_INFINITY),
                x -> x > HUGE
                        ? orElse(source::cumulativeProbability, x, ConvergenceException.class, 1)
                        : source.cumulativeProbability(x));
    }

    private static Distribution adapt(Histogram histogram) {
        EmpiricalDistribution source = histogram.source();
        return adapt(
                source,
                source.getSupportLowerBound(),
                source.getSupportUpperBound(),
                false,
                histogram.hasAtoms() ? null : histogram::logDensity,
                histogram::cdf);
    }

    static Distribution adapt(IntegerDistribution source) {
        DoubleUnaryOperator logDensity = source instanceof AbstractIntegerDistribution full
                ? x -> full.logProbability((int) x)
                : x -> Math.log(source.probability((int) x));
        int lower = source.getSupportLowerBound();
        int upper = source.getSupportUpperBound();
        return adapt(
                source,
                lower == Integer.MIN_VALUE ? Double.NEGATIVE_INFINITY : lower,
                upper == Integer.MAX_VALUE ? Double.POSITIVE_INFINITY : upper,
                true,
                x -> Math.abs(x) > Integer.MAX_VALUE
                        ? Double.NEGATIVE_INFINITY
                        : orElse(logDensity, x, NumberIsTooLargeException.class, Double.NEGATIVE_INFINITY),
                x -> x >= Integer.MAX_VALUE ? 1 : source.cumulativeProbability((int) x));
    }

    /** Some of theirs throw at a pole of the density, or where a large argument overflows. */
    private static double orElse(DoubleUnaryOperator function, double x, Class<?> expected, double limit) {
        try {
            return function.applyAsDouble(x);
        } catch (RuntimeException e) {
            if (expected.isInstance(e)) {
                return limit;
            }
            throw e;
        }
    }

    private static Distribution adapt(
            Object source,
            double lower,
            double upper,
            boolean whole,
            @Nullable DoubleUnaryOperator logDensity,
            DoubleUnaryOperator cdf) {
        String name = source.getClass().getSimpleName();
        Support support = whole ? Support.integers(lower, upper) : Support.interval(lower, upper);
        CustomDistribution family = CustomDistribution.of(name.isEmpty() ? "commonsMath" : name, support, List.of())
                .withLogCdf((x, none) -> Math.log(Math.min(1, cdf.applyAsDouble(x))))
                .withDraw((rng, none) -> {
                    double u = rng.nextOpenDouble();
                    return Crossing.first(x -> cdf.applyAsDouble(x) - u, lower, upper, whole);
                });
        return Checked.of(
                logDensity == null ? family : family.withLogDensity((x, none) -> logDensity.applyAsDouble(x)));
    }
}
