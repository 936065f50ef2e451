package io.credence.abc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A posterior by the midpoint rule. Unlike {@link Exact} it finds its own range, and copes with a density that spans
 * thousands of orders of magnitude.
 *
 * @param scale what draws go through before they are compared with the values
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Grid(double[] values, double[] masses, double logEvidence, DoubleUnaryOperator scale) {
    private static final int CELLS = 4_000;
    private static final int INNER_CELLS = 200;
    private static final double NEGLIGIBLE = 30;
    private static final double ERRORS = 4.5;
    private static final double TAIL = 0.1;

    /** Just under what a run reports at the largest blur that it may return. */
    private static final double FEWEST_EFFECTIVE = 40;

    /** Logs and logits count as equal beyond this, since their numbers round to a bound not much further out. */
    private static final double FARTHEST_LOG = 25;

    static Grid of(DoubleUnaryOperator logDensity, double from, double to) {
        return of(logDensity, from, to, CELLS);
    }

    private static Grid of(DoubleUnaryOperator logDensity, double from, double to, int cells) {
        double width = (to - from) / cells;
        double[] x = IntStream.range(0, cells)
                .mapToDouble(i -> from + width * (i + 0.5))
                .toArray();
        double[] logs = Arrays.stream(x).map(logDensity).toArray();
        double peak = StatUtils.max(logs);
        int[] held = IntStream.range(0, cells)
                .filter(i -> logs[i] > peak - NEGLIGIBLE)
                .toArray();
        double first = Math.max(from, x[held[0]] - width);
        double last = Math.min(to, x[held[held.length - 1]] + width);
        if (last - first < (to - from) / 2) {
            return of(logDensity, first, last, cells);
        }
        double[] masses = Arrays.stream(logs).map(log -> Math.exp(log - peak)).toArray();
        double total = StatUtils.sum(masses);
        return new Grid(
                x, Arrays.stream(masses).map(mass -> mass / total).toArray(), peak + Math.log(total * width), y -> y);
    }

    /** The margin of the first of two unknowns. */
    static Grid ofFirst(DoubleBinaryOperator logDensity, double[] first, double[] second) {
        return of(
                x -> of(y -> logDensity.applyAsDouble(x, y), second[0], second[1], INNER_CELLS).logEvidence,
                first[0],
                first[1],
                2 * INNER_CELLS);
    }

    /** The log of a gamma variable. */
    static Grid logOfGamma(double shape, double rate) {
        return stretched(u -> shape * u - rate * Math.exp(u), Math::log);
    }

    /** The logit of a beta variable. */
    static Grid logitOfBeta(double a, double b) {
        return stretched(
                u -> a * Math.min(u, 0) - b * Math.max(u, 0) - (a + b) * Math.log1p(Math.exp(-Math.abs(u))),
                p -> Math.log(p) - Math.log1p(-p));
    }

    private static Grid stretched(DoubleUnaryOperator logDensity, DoubleUnaryOperator scale) {
        DoubleUnaryOperator cut = u -> Math.max(-FARTHEST_LOG, Math.min(FARTHEST_LOG, u));
        Grid grid = of(t -> logDensity.applyAsDouble(Math.sinh(t)) + Math.log(Math.cosh(t)), -13, 13, 5 * CELLS);
        return new Grid(
                Arrays.stream(grid.values).map(Math::sinh).map(cut).toArray(),
                grid.masses,
                grid.logEvidence,
                scale.andThen(cut));
    }

    /** Holds draws to the mean, the variance and both tails, each within 4.5 Monte Carlo errors. */
    void check(Marginal marginal) {
        Marginal draws = marginal.map(scale);
        double mean = mean(x -> x);
        double lower = edge(TAIL);
        double upper = edge(1 - TAIL);
        check("mean", draws, x -> x);
        check("variance", draws, x -> (x - mean) * (x - mean));
        check("lower tail", draws, x -> x < lower ? 1 : 0);
        check("upper tail", draws, x -> x > upper ? 1 : 0);
    }

    private void check(String what, Marginal draws, DoubleUnaryOperator function) {
        double exact = mean(function);
        double sd = Math.sqrt(mean(x -> Math.pow(function.applyAsDouble(x) - exact, 2)));
        Marginal mapped = draws.map(function);
        double effective = mapped.ess() > 0 ? mapped.ess() : mapped.draws().length;
        double kurtosis = mean(x -> Math.pow((function.applyAsDouble(x) - exact) / sd, 4));
        assertThat(effective).as("effective draws of " + draws.name()).isGreaterThan(FEWEST_EFFECTIVE);
        // The mean of rare large values is skewed, and a count of them moves in steps: allow for two more.
        double steps = sd > 0 ? 2 * sd * Math.sqrt(kurtosis) / effective : 1e-9;
        assertThat(StatUtils.mean(mapped.draws()))
                .as("%s of %s, with an error of %.3g", what, draws.name(), sd / Math.sqrt(effective))
                .isCloseTo(exact, within(ERRORS * sd / Math.sqrt(effective) + steps));
    }

    double mean(DoubleUnaryOperator function) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> masses[i] * function.applyAsDouble(values[i]))
                .sum();
    }

    /** The boundary between two cells that is nearest above this quantile. */
    private double edge(double probability) {
        double below = 0;
        int cell = 0;
        while (cell < values.length - 2 && below + masses[cell] < probability) {
            below += masses[cell++];
        }
        return (values[cell] + values[cell + 1]) / 2;
    }
}
