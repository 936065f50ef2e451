package io.credence.abc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.RealDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A known posterior, to which draws are held in mean, variance and both 5% tails. Each of the four comparisons allows
 * five Monte Carlo errors, so right draws fail a check less than once in 10,000, skewness allowed for.
 */
public record Exact(double mean, double variance, double fourthMoment, double lower, double upper) {
    private static final int CELLS = 4_000;
    private static final double TAIL = 0.05;
    private static final double ERRORS = 5;

    static Exact of(RealDistribution exact) {
        Exact grid = byQuadrature(
                exact::density, exact.inverseCumulativeProbability(1e-9), exact.inverseCumulativeProbability(1 - 1e-9));
        return new Exact(
                exact.getNumericalMean(),
                exact.getNumericalVariance(),
                grid.fourthMoment,
                exact.inverseCumulativeProbability(TAIL),
                exact.inverseCumulativeProbability(1 - TAIL));
    }

    /** From a density that need not be normalised, by the midpoint rule. */
    public static Exact byQuadrature(DoubleUnaryOperator density, double from, double to) {
        double[] x = IntStream.range(0, CELLS)
                .mapToDouble(i -> from + (to - from) * (i + 0.5) / CELLS)
                .toArray();
        double[] mass = Arrays.stream(x).map(density).toArray();
        double total = StatUtils.sum(mass);
        ToDoubleFunction<DoubleUnaryOperator> expectation = f -> IntStream.range(0, CELLS)
                        .mapToDouble(i -> f.applyAsDouble(x[i]) * mass[i])
                        .sum()
                / total;
        double mean = expectation.applyAsDouble(value -> value);
        double[] cumulative = mass.clone();
        for (int i = 1; i < CELLS; i++) {
            cumulative[i] += cumulative[i - 1];
        }
        DoubleUnaryOperator quantile = p -> x[
                (int) Arrays.stream(cumulative)
                        .filter(below -> below < p * total)
                        .count()];
        return new Exact(
                mean,
                expectation.applyAsDouble(value -> Math.pow(value - mean, 2)),
                expectation.applyAsDouble(value -> Math.pow(value - mean, 4)),
                quantile.applyAsDouble(TAIL),
                quantile.applyAsDouble(1 - TAIL));
    }

    public void check(Marginal marginal) {
        double[] draws = marginal.draws();
        double effective = Math.min(draws.length, Math.min(marginal.ess(), marginal.essTail()));
        assertThat(effective).as("effective draws").isGreaterThan(100);
        double error = ERRORS / Math.sqrt(effective);
        assertThat(marginal.mean()).as("mean").isCloseTo(mean, within(error * Math.sqrt(variance)));
        assertThat(StatUtils.variance(draws))
                .as("variance")
                .isCloseTo(variance, within(error * Math.sqrt(fourthMoment - variance * variance)));
        double tailError = error * Math.sqrt(TAIL * (1 - TAIL));
        assertThat(share(draws, draw -> draw < lower)).as("lower tail").isCloseTo(TAIL, within(tailError));
        assertThat(share(draws, draw -> draw > upper)).as("upper tail").isCloseTo(TAIL, within(tailError));
    }

    private static double share(double[] draws, DoublePredicate event) {
        return (double) Arrays.stream(draws).filter(event).count() / draws.length;
    }
}
