package io.credence.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.model.Model;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Cross-validation by summing over a grid of whatever the rows share. */
final class ExactLoo {
    /** The most that the library's own quadrature leaves. */
    private static final double QUADRATURE = 0.003;

    private final double[] posterior;
    private final double[][] densities;

    /** @param densities by row and point of the grid */
    ExactLoo(double[] prior, double[][] densities) {
        this.densities = densities;
        this.posterior = prior.clone();
        for (double[] row : densities) {
            Arrays.setAll(posterior, k -> posterior[k] * row[k]);
        }
        double total = Arrays.stream(posterior).sum();
        Arrays.setAll(posterior, k -> posterior[k] / total);
    }

    /** For one shared number on this range. The density takes a datum and that number. */
    static ExactLoo over(double from, double to, DoubleUnaryOperator prior, DoubleBinaryOperator density, double[] y) {
        double[] grid = IntStream.range(0, 2_000)
                .mapToDouble(k -> from + (to - from) * (k + 0.5) / 2_000)
                .toArray();
        return new ExactLoo(
                Arrays.stream(grid).map(prior).toArray(),
                Arrays.stream(y)
                        .mapToObj(datum -> Arrays.stream(grid)
                                .map(point -> density.applyAsDouble(datum, point))
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** Of all the data whose names start with y. */
    static Loo looOf(Posterior fit) {
        Model model = fit.model();
        return fit.loo(
                model.dataNames().stream().filter(name -> name.startsWith("y")).toArray(String[]::new));
    }

    static double fewestEffectiveDraws(Posterior fit) {
        return fit.summary().stream().mapToDouble(MarginalSummary::ess).min().orElseThrow();
    }

    private double moment(int row, int power) {
        return IntStream.range(0, posterior.length)
                .filter(k -> posterior[k] > 0)
                .mapToDouble(k -> Math.exp(Math.log(posterior[k]) - power * Math.log(densities[row][k])))
                .sum();
    }

    /** Right only for a row that rules out no point of the grid on its own. */
    double elpd(int row) {
        return -Math.log(moment(row, 1));
    }

    /** The error follows from the exact variance of the row's importance ratios. */
    void assertMatches(Loo loo, int row, double effectiveDraws) {
        double variance = Math.max(0, moment(row, 2) / Math.pow(moment(row, 1), 2) - 1);
        assertThat(loo.unchecked().pointwise()[row])
                .as("row %d", row)
                .isCloseTo(elpd(row), within(4.5 * Math.sqrt(variance / effectiveDraws) + QUADRATURE));
    }

    void assertMatches(Loo loo, double effectiveDraws) {
        assertThat(loo.paretoK()).hasSize(densities.length);
        IntStream.range(0, densities.length).forEach(row -> assertMatches(loo, row, effectiveDraws));
    }
}
