package io.credence.internal.abc.result;

import io.credence.internal.abc.fit.Weights;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.List;

/**
 * How the posterior changes as the tolerance shrinks, in any part of it. Where the tolerance does not matter, the
 * nearest quarter of some particles follow the same distribution as them all, so the two are compared on every interval
 * between quantiles. This sees a peak or an edge that is narrower than the tolerance, which the regression of a {@link
 * Blur} smooths over.
 */
public final class Drift {
    /** A peak that holds a few percent of the mass fills one. */
    private static final int CELLS = 32;

    private static final int NARROWING = 4;
    /** About how often noise alone passes for a change. */
    private static final double FALSE_ALARMS = 0.05;

    private Drift() {}

    /**
     * The largest change left in the probability of an interval, less what noise explains, in standard deviations of
     * its indicator. What has no derivative changes in proportion to the tolerance, so that is how it is carried on to
     * 0, though never beyond what was seen.
     *
     * @param distances those of the particles, in ascending order
     * @param kept how many of the first particles make the posterior
     * @param quantities a column for each
     */
    public static double of(double[] distances, double[] weights, int kept, List<double[]> quantities) {
        double byChance = Math.sqrt(2 * Math.log(quantities.size() * CELLS * CELLS / 2.0 / FALSE_ALARMS));
        double left = meanDistance(distances, weights, kept);
        double largest = 0;
        for (int all = distances.length; 2 * all > kept && all >= NARROWING * CELLS; all /= NARROWING) {
            int near = all / NARROWING;
            double step = meanDistance(distances, weights, all) - meanDistance(distances, weights, near);
            double carried = step > left ? left / step : 1;
            for (double[] quantity : quantities) {
                largest = Math.max(largest, carried * change(cellsOf(quantity, all), weights, near, byChance));
            }
        }
        return largest;
    }

    private static double meanDistance(double[] distances, double[] weights, int count) {
        return Reductions.dot(Weights.normalised(Arrays.copyOf(weights, count)), distances, count);
    }

    /** For each of the first values, how many quantiles of them lie below it. Equal values share a cell. */
    private static int[] cellsOf(double[] quantity, int count) {
        double[] sorted = Arrays.stream(quantity, 0, count).sorted().toArray();
        int[] cells = new int[count];
        for (int edge = 1; edge < CELLS; edge++) {
            double quantile = sorted[edge * count / CELLS];
            for (int i = 0; i < count; i++) {
                cells[i] += quantity[i] > quantile ? 1 : 0;
            }
        }
        return cells;
    }

    /**
     * The largest gap between the nearest particles and all, over every run of cells, beyond this many standard errors.
     */
    private static double change(int[] cells, double[] weights, int near, double byChance) {
        double[] all = Weights.normalised(Arrays.copyOf(weights, cells.length));
        double[] mass = below(cells, all);
        double[] nearMass = below(cells, Weights.normalised(Arrays.copyOf(weights, near)));
        double[] squares = below(cells, Arrays.stream(all).map(w -> w * w).toArray());
        double largest = 0;
        for (int from = 0; from < CELLS; from++) {
            for (int to = from + 1; to <= CELLS; to++) {
                double p = mass[to] - mass[from];
                double inside = squares[to] - squares[from];
                double variance = inside * (1 - p) * (1 - p) + (squares[CELLS] - inside) * p * p;
                double gap = Math.abs(nearMass[to] - nearMass[from] - p);
                double excess = gap - byChance * Math.sqrt((NARROWING - 1) * variance);
                if (inside > 0 && inside < squares[CELLS] && excess > 0 && p > 0 && p < 1) {
                    largest = Math.max(largest, excess / Math.sqrt(p * (1 - p)));
                }
            }
        }
        return largest;
    }

    /** The sum of the amounts below each cell, and last the sum of all. */
    private static double[] below(int[] cells, double[] amounts) {
        double[] sums = new double[CELLS + 1];
        for (int i = 0; i < amounts.length; i++) {
            sums[cells[i] + 1] += amounts[i];
        }
        for (int cell = 0; cell < CELLS; cell++) {
            sums[cell + 1] += sums[cell];
        }
        return sums;
    }
}
