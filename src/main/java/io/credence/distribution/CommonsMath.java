package io.credence.distribution;

import io.credence.internal.distribution.Checked;
import io.credence.internal.kernel.Crossing;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.distribution.AbstractIntegerDistribution;
import org.apache.commons.math3.distribution.AbstractRealDistribution;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.RealDistribution;

/**
 * Adapts commons-math3's distributions. Only their densities and CDFs are called, which hold no state. Draws invert the
 * CDF by our own search, since theirs stops at an absolute error of 1e-9 and their generators are not thread-safe.
 */
final class CommonsMath {
    private CommonsMath() {}

    static Distribution adapt(RealDistribution source) {
        DoubleUnaryOperator logDensity =
                source instanceof AbstractRealDistribution full ? full::logDensity : x -> Math.log(source.density(x));
        return adapt(
                source,
                source.getSupportLowerBound(),
                source.getSupportUpperBound(),
                false,
                logDensity,
                source::cumulativeProbability);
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
                logDensity,
                x -> x >= Integer.MAX_VALUE ? 1 : source.cumulativeProbability((int) x));
    }

    private static Distribution adapt(
            Object source,
            double lower,
            double upper,
            boolean whole,
            DoubleUnaryOperator logDensity,
            DoubleUnaryOperator cdf) {
        String name = source.getClass().getSimpleName();
        Support support = whole ? Support.integers(lower, upper) : Support.interval(lower, upper);
        return Checked.of(CustomDistribution.of(name.isEmpty() ? "commonsMath" : name, support, List.of())
                .withLogDensity((x, none) -> logDensity.applyAsDouble(x))
                .withLogCdf((x, none) -> Math.log(Math.min(1, cdf.applyAsDouble(x))))
                .withDraw((rng, none) -> {
                    double u = rng.nextOpenDouble();
                    return Crossing.first(x -> cdf.applyAsDouble(x) - u, lower, upper, whole);
                }));
    }
}
