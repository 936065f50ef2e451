package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Exponentials;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Leave-one-out predictive densities by Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017), for some
 * rows of data. The draws stream past once: each row keeps two sums and the draws that fit it worst, whose importance
 * ratios 1 / likelihood are the largest.
 */
public final class Psis {
    /** The fewest draws whose tail can be fitted. */
    public static final int FEWEST_DRAWS = 25;

    /** Past this Pareto k, no practical number of draws is enough. */
    static final double LARGEST_K = 0.7;

    /**
     * The result for one row.
     *
     * @param elpd the log predictive density given all other rows
     * @param lpd the log predictive density given all rows
     * @param lowest the lowest log likelihood under any draw
     */
    public record Row(double elpd, double lpd, double paretoK, double lowest) {
        /** The row's share of p_loo. */
        public double effectiveParameters() {
            return lpd - elpd;
        }

        public Row withParetoK(double k) {
            return new Row(elpd, lpd, k, lowest);
        }
    }

    private final int tail;
    /** For each row, its tail + 1 lowest log likelihoods as a heap. The highest of them, the cutoff, comes first. */
    private final double[][] lowest;

    private final double[] cutoffs;
    private final double[] highest;
    /** The sum of the likelihoods, in units of the highest. */
    private final double[] likelihoods;
    /** The sum of the ratios of all draws, each capped at that of the cutoff, in units of that. */
    private final double[] cappedRatios;

    private final double[] terms;
    private final double[] exponentials;
    private int seen;

    public Psis(int rows, int draws) {
        this.tail = tailLength(draws);
        this.lowest = new double[rows][tail + 1];
        this.cutoffs = new double[rows];
        this.highest = new double[rows];
        this.likelihoods = new double[rows];
        this.cappedRatios = new double[rows];
        this.terms = new double[rows];
        this.exponentials = new double[rows];
        Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    }

    public static int tailLength(double draws) {
        return (int) Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws)));
    }

    /** The Pareto k above which this many draws cannot be trusted. */
    public static double limit(double draws) {
        return Math.min(1 - 1 / Math.log10(draws), LARGEST_K);
    }

    /** Takes each row's finite log likelihood under one draw. */
    public void add(double[] logLikelihoods) {
        for (int i = 0; i < terms.length; i++) {
            if (logLikelihoods[i] > highest[i]) {
                likelihoods[i] *= Math.exp(highest[i] - logLikelihoods[i]);
                highest[i] = logLikelihoods[i];
            }
            terms[i] = logLikelihoods[i] - highest[i];
        }
        addExponentials(likelihoods);
        if (seen <= tail) {
            fill(logLikelihoods);
        } else {
            for (int i = 0; i < terms.length; i++) {
                if (logLikelihoods[i] < cutoffs[i]) {
                    admit(i, logLikelihoods[i]);
                }
                double gap = cutoffs[i] - logLikelihoods[i];
                terms[i] = gap < 0 ? gap : 0;
            }
            addExponentials(cappedRatios);
        }
        seen++;
    }

    private void addExponentials(double[] sums) {
        Exponentials.exp(terms, exponentials, terms.length);
        Blocks.add(sums, exponentials, sums);
    }

    private void fill(double[] logLikelihoods) {
        for (int i = 0; i < terms.length; i++) {
            lowest[i][seen] = logLikelihoods[i];
            if (seen == tail) {
                for (int parent = tail / 2; parent >= 0; parent--) {
                    sink(lowest[i], parent, lowest[i][parent]);
                }
                cutoffs[i] = lowest[i][0];
                cappedRatios[i] = tail + 1;
            }
        }
    }

    /** Lowers the cutoff. Of the earlier draws, {@code tail} stay at the cap; the rest shrink in the new units. */
    private void admit(int row, double logLikelihood) {
        sink(lowest[row], 0, logLikelihood);
        cappedRatios[row] = tail + (cappedRatios[row] - tail) * Math.exp(lowest[row][0] - cutoffs[row]);
        cutoffs[row] = lowest[row][0];
    }

    private static void sink(double[] heap, int from, double value) {
        int at = from;
        for (int child = 2 * at + 1; child < heap.length; child = 2 * at + 1) {
            int sibling = Math.min(child + 1, heap.length - 1);
            child += (int) (Double.doubleToRawLongBits(heap[child] - heap[sibling]) >>> 63); // No branch to mispredict.
            if (heap[child] <= value) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = value;
    }

    /** The results, once every draw has been added. */
    public List<Row> finish() {
        double[] excesses = new double[tail];
        double[] scratch = new double[tail];
        double[] logsAbove = new double[tail];
        Arrays.setAll(logsAbove, j -> Math.log1p(-(j + 0.5) / tail));
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < terms.length; i++) {
            rows.add(smooth(i, excesses, scratch, logsAbove));
        }
        return rows;
    }

    /** Ratios are in units of the largest here, so a raw ratio times its likelihood is always exp(worst). */
    private Row smooth(int row, double[] excesses, double[] scratch, double[] logsAbove) {
        double[] sorted = lowest[row];
        Arrays.sort(sorted);
        double worst = sorted[0];
        double cutoff = Math.exp(worst - sorted[tail]);
        for (int j = 0; j < tail; j++) {
            excesses[j] = Math.exp(worst - sorted[tail - 1 - j]) - cutoff;
        }
        // A whole tail at the largest ratio, as a discrete parameter gives, shows that the ratios are bounded.
        ParetoTail fitted = sorted[tail - 1] == worst
                ? new ParetoTail(Double.NEGATIVE_INFINITY, 0)
                : ParetoTail.fit(excesses, scratch);
        double weights = (cappedRatios[row] - tail) * cutoff;
        double squares = weights * cutoff;
        double weighted = seen - tail;
        for (int j = 0; j < tail; j++) {
            double raw = excesses[j] + cutoff;
            double weight = Double.isFinite(fitted.shape()) ? Math.min(1, fitted.quantile(logsAbove[j]) + cutoff) : raw;
            weights += weight;
            squares += weight * weight;
            weighted += weight == raw ? 1 : weight / raw;
        }
        double k =
                fitted.shape() == Double.POSITIVE_INFINITY ? shapeWorth(weights * weights / squares) : fitted.shape();
        return new Row(
                worst + Math.log(weighted / weights), highest[row] + Math.log(likelihoods[row] / seen), k, worst);
    }

    /**
     * For ratios with too many ties to fit, as a discrete parameter gives: the shape at which the draws would be worth
     * so few, by the rule that they are worth 10^(−k / (1 − k)) each (Vehtari et al. 2024).
     */
    private double shapeWorth(double effectiveDraws) {
        double lost = Math.log10(seen / effectiveDraws);
        return lost / (1 + lost);
    }
}
