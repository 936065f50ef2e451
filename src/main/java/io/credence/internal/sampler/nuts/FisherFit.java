package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.WarmupTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The metric under which draws and gradients both look most like a standard normal's: it minimises the Fisher
 * divergence (Seyboldt, Carlson and Carpenter 2026). For a normal target it is exact from a few draws, even from a
 * chain that has explored little.
 *
 * <p>It is a scale for each coordinate, and stretches along some directions. The earlier draws choose the directions
 * and the later ones measure them, so that noise earns no stretch.
 */
final class FisherFit {
    private static final double TRAINING_SHARE = 0.7;
    private static final int FEWEST_TEST_DRAWS = 4;

    /** What a leapfrog step and its U-turn tests cost for each coordinate, in flops. */
    private static final double STEP_FLOPS = 40;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Stretch(double[] direction, double factor, double evidence) {}

    private final List<WarmupTrace> traces;
    private final Pool pool;
    private final double[] scales;
    private final List<Stretch> stretches = new ArrayList<>();

    /** Fits at least two draws, for about so many flops. Coordinates that did not vary keep their previous scale. */
    FisherFit(List<WarmupTrace> traces, Pool pool, LinearMap previous, double flopBudget) {
        this.traces = traces;
        this.pool = pool;
        double[] spread = Rows.meanSquares(pool.positions());
        double[] slope = Rows.meanSquares(pool.gradients());
        scales = new double[spread.length];
        for (int i = 0; i < scales.length; i++) {
            double scale = scale(spread[i], slope[i]);
            scales[i] = scale > 0 ? scale : spread[i] > 0 ? Math.sqrt(spread[i]) : previous.scale(i);
            if (!Double.isFinite(scales[i])) {
                scales[i] = previous.scale(i);
            }
        }
        findStretches(flopBudget);
    }

    /** The best scale for a direction with these variances, or 0 if they say nothing. */
    private static double scale(double positionVariance, double gradientVariance) {
        double scale = Math.sqrt(Math.sqrt(positionVariance) / Math.sqrt(gradientVariance));
        return Double.isFinite(scale) ? scale : 0;
    }

    private void findStretches(double flopBudget) {
        var training = new Pool(traces, 0, TRAINING_SHARE);
        var test = new Pool(traces, TRAINING_SHARE, 1);
        if (scales.length == 1 || test.size() < FEWEST_TEST_DRAWS) {
            return;
        }
        LinearMap diagonal = LinearMap.diagonal(scales);
        double[][] directions = FisherDirections.of(
                diagonal.whitenAll(training.positions()),
                diagonal.pullBackAll(training.gradients()),
                training.size() - traces.size(),
                flopBudget);
        if (directions.length == 0) {
            return;
        }
        double[][] projection = Rows.transpose(directions);
        double[][] x = Rows.transpose(Rows.product(diagonal.whitenAll(test.positions()), projection));
        double[][] g = Rows.transpose(Rows.product(diagonal.pullBackAll(test.gradients()), projection));
        for (int j = 0; j < directions.length; j++) {
            double factor = scale(Reductions.dot(x[j], x[j]), Reductions.dot(g[j], g[j]));
            if (factor > 0) {
                // The standard error of log(factor), counting half of the draws as independent.
                double error = Math.sqrt(unexplained(x[j], g[j]) / (2.0 * test.size()));
                stretches.add(new Stretch(directions[j], factor, Math.abs(Math.log(factor)) - 3 * error));
            }
        }
        stretches.removeIf(stretch -> !(stretch.evidence() > 0));
        stretches.sort(Comparator.comparingDouble(Stretch::evidence).reversed());
    }

    /** Every stretch that the draws support. */
    LinearMap closest() {
        return shape(stretches.size());
    }

    /** The shape that is expected to make a trajectory cheapest, given what a gradient costs. */
    LinearMap cheapest(double gradientFlops) {
        int bestRank = 0;
        double bestCost = Double.POSITIVE_INFINITY;
        double widest = 1;
        double stiffness = scales.length;
        for (int rank = stretches.size(); rank >= 0; rank--) {
            if (rank < stretches.size()) {
                Stretch omitted = stretches.get(rank);
                double width = Math.exp(omitted.factor() > 1 ? omitted.evidence() : -omitted.evidence());
                widest = Math.max(widest, width);
                stiffness += Math.pow(width, -4) - 1;
            }
            // A trajectory crosses the widest direction in steps of (Σ width⁻⁴)^(−1/4) (Langmore et al. 2019).
            double steps = widest * Math.pow(stiffness, 0.25);
            double cost = steps * (stepFlops(scales.length, gradientFlops) + LinearMap.flops(scales.length, rank));
            if (cost <= bestCost) {
                bestCost = cost;
                bestRank = rank;
            }
        }
        return shape(bestRank);
    }

    static double stepFlops(int dimension, double gradientFlops) {
        return gradientFlops + STEP_FLOPS * (dimension + 4);
    }

    private LinearMap shape(int rank) {
        double[][] directions = new double[rank][];
        double[] factors = new double[rank];
        Arrays.setAll(directions, j -> stretches.get(j).direction());
        Arrays.setAll(factors, j -> stretches.get(j).factor());
        return LinearMap.stretched(scales, directions, factors);
    }

    /** The mean of a normal with this shape and the pool's gradients, which is far less noisy than the draws' mean. */
    double[] centre(LinearMap shape) {
        double[] white = new double[scales.length];
        double[] centre = new double[scales.length];
        shape.pullBack(pool.meanGradient(), white);
        shape.colour(white, centre);
        Blocks.addScaled(pool.meanPosition(), 1, centre);
        return centre;
    }

    /** The largest share of a white gradient's variance that its own coordinate leaves unexplained: 0 for a normal. */
    static double roughness(Pool pool, LinearMap shape) {
        double[][] x = Rows.transpose(shape.whitenAll(pool.positions()));
        double[][] g = Rows.transpose(shape.pullBackAll(pool.gradients()));
        double worst = 0;
        for (int j = 0; j < x.length; j++) {
            worst = Math.max(worst, unexplained(x[j], g[j]));
        }
        return worst;
    }

    private static double unexplained(double[] x, double[] g) {
        double correlation = Reductions.dot(x, g) / Math.sqrt(Reductions.dot(x, x)) / Math.sqrt(Reductions.dot(g, g));
        return Double.isNaN(correlation) ? 1 : Math.max(0, 1 - correlation * correlation);
    }

    /** How unlike a normal with this shape the draws are, at its best size: 1 if they fit exactly, else more. */
    double misfit(LinearMap shape) {
        double[] white = new double[scales.length];
        double spread = 0;
        double slope = 0;
        double agreement = 0;
        double[][] x = pool.positions();
        double[][] g = pool.gradients();
        for (int i = 0; i < x.length; i++) {
            shape.whiten(x[i], white);
            spread += Reductions.dot(white, white);
            shape.pullBack(g[i], white);
            slope += Reductions.dot(white, white);
            agreement -= Reductions.dot(x[i], g[i]);
        }
        return agreement > 0 ? Math.sqrt(spread) * Math.sqrt(slope) / agreement : Double.POSITIVE_INFINITY;
    }
}
