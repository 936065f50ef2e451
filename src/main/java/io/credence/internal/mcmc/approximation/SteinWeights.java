package io.credence.internal.mcmc.approximation;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.kernel.Triangles;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.result.diagnostics.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Weights for a short chain of a few numbers, under which some functions that are known to have a mean of 0 have it in
 * the sample too: h·g + h′, for g a slope of the log density (Mira, Solgi and Imparato 2013). The slopes may be noisy,
 * and the posterior of any shape. Either only widens the errors.
 */
final class SteinWeights {
    /** For each number, h is 1, the number itself, and a hyperbola that lets its two sides differ. */
    static final int CONTROLS_FOR_EACH = 3;

    private static final int MOST_NEWTON_STEPS = 30;
    private static final double BALANCED = 1e-12;
    /** An error from n draws is itself unsure, so it is widened by this over n, as Student's t would widen it. */
    private static final double DOUBT = 8;

    /** An orthonormal basis of the constant and the controls, over the draws. */
    private final double[][] basis;

    private final double[] weights;
    private final double[] leverages;

    private SteinWeights(double[][] controls, double[] weights) {
        double[] constant = new double[weights.length];
        Arrays.fill(constant, 1);
        this.weights = weights;
        this.basis = orthonormal(
                Stream.concat(Stream.of(constant), Stream.of(controls)).toArray(double[][]::new));
        this.leverages = Rows.scaled(basis.length, Rows.meanSquares(basis));
    }

    /** For the draws' positions and slopes. Empty if no weights will do, as for a chain that is still on its way. */
    static Optional<SteinWeights> of(List<double[]> positions, List<double[]> slopes) {
        double[][] standard = positions.stream().map(double[]::clone).toArray(double[][]::new);
        Rows.centre(standard);
        double[] sds = Rows.meanSquares(standard);
        Blocks.sqrt(sds, sds);
        double[][] numbers = Rows.transpose(standard);
        double[][] scores = Rows.transpose(slopes.toArray(double[][]::new));
        for (int j = 0; j < sds.length; j++) {
            Blocks.divideBy(numbers[j], sds[j], numbers[j]);
            Blocks.scale(scores[j], sds[j], scores[j]);
        }
        List<double[]> controls = new ArrayList<>();
        double[] ones = new double[standard.length];
        Arrays.fill(ones, 1);
        for (int j = 0; j < sds.length; j++) {
            // The direction whose slope follows this number best, which undoes its correlation with the others.
            double[] t = numbers[j];
            double[] direction = regression(scores, ones, t).orElse(null);
            if (direction == null) {
                return Optional.empty();
            }
            double own = direction[j];
            double[] g = new double[t.length];
            Blocks.combine(scores, direction, g);
            controls.add(g);
            controls.add(each(t.length, n -> t[n] * g[n] + own));
            controls.add(each(t.length, n -> (g[n] * (1 + t[n] * t[n]) + own * t[n]) / Math.sqrt(1 + t[n] * t[n])));
        }
        double[][] all = controls.toArray(double[][]::new);
        return tilted(all, standard.length).map(weights -> new SteinWeights(all, weights));
    }

    private static double[] each(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).toArray();
    }

    /** The coefficients of weighted least squares. */
    private static Optional<double[]> regression(double[][] columns, double[] weights, double[] outcome) {
        double[][] normal = new double[columns.length][columns.length + 1];
        double[] weighted = new double[outcome.length];
        for (int i = 0; i < columns.length; i++) {
            Blocks.multiply(columns[i], weights, weighted);
            for (int j = i; j <= columns.length; j++) {
                normal[i][j] = Reductions.dot(weighted, j < columns.length ? columns[j] : outcome);
            }
        }
        return Triangles.solve(normal);
    }

    /** The most even weights that balance the controls: an exponential tilt, by Newton's method. */
    private static Optional<double[]> tilted(double[][] controls, int count) {
        double[] weights = each(count, n -> 1.0 / count);
        double[] fall = each(count, n -> -1);
        double[] change = new double[count];
        for (int step = 0; step < MOST_NEWTON_STEPS && controls.length > 0; step++) {
            double[] tilt = regression(controls, weights, fall).orElse(null);
            if (tilt == null) {
                break;
            }
            Blocks.combine(controls, tilt, change);
            if (-Reductions.dot(weights, change) < BALANCED) {
                return Optional.of(weights);
            }
            double damping = Math.max(1, Arrays.stream(change).max().orElseThrow());
            Arrays.setAll(weights, n -> weights[n] * StrictMath.exp(change[n] / damping));
            Blocks.divideBy(weights, Arrays.stream(weights).sum(), weights);
        }
        return controls.length == 0 ? Optional.of(weights) : Optional.empty();
    }

    private static double[][] orthonormal(double[][] columns) {
        double[][] basis = new double[columns.length][];
        for (int k = 0; k < basis.length; k++) {
            double[] rest = residuals(columns[k], basis, k);
            basis[k] = Rows.scaled(1 / Math.sqrt(Reductions.dot(rest, rest)), rest);
        }
        return basis;
    }

    private static double[] residuals(double[] values, double[][] basis, int count) {
        double[] rest = values.clone();
        for (int k = 0; k < count; k++) {
            Blocks.addScaled(basis[k], -Reductions.dot(basis[k], rest), rest);
        }
        return rest;
    }

    double[] weights() {
        return weights;
    }

    double mean(double[] values) {
        return Reductions.dot(weights, values);
    }

    /** The standard error of that, by the jackknife, and by the autocorrelation of what the controls leave. */
    double error(double[] values) {
        double[] rest = residuals(values, basis, basis.length);
        Arrays.setAll(rest, n -> rest[n] * Math.max(1, rest.length * weights[n]) / (1 - leverages[n]));
        Trace influence = Trace.ofChain(rest);
        return Math.max(influence.mcse(), influence.sd() / Math.sqrt(rest.length)) * (1 + DOUBT / rest.length);
    }
}
