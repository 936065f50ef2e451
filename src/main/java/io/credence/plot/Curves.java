package io.credence.plot;

import io.credence.distribution.Distribution;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.numeric.kernel.IndexSort;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.plot.Layer.Points;
import io.credence.posterior.Interval;
import io.credence.posterior.Marginal;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The numbers behind the pictures: histograms, smoothed densities, autocorrelations and ranks. */
final class Curves {
    private static final int GRID = 200;

    private Curves() {}

    /** Where nearly all the draws lie, so that one far draw does not flatten the picture. It is never empty. */
    static Interval span(Marginal marginal) {
        requireFinite(marginal);
        double half = marginal.interval(0.98).width() / 2;
        boolean counts = isCounts(marginal);
        double reach = counts ? Math.ceil(half) + 1 : half;
        double lower = Math.max(marginal.quantile(0), marginal.quantile(0.01) - reach);
        double upper = Math.min(marginal.quantile(1), marginal.quantile(0.99) + reach);
        double margin = counts || lower == upper ? Math.max(0.5, 4 * Math.ulp(upper)) : 0;
        return new Interval(lower - margin, upper + margin);
    }

    static void requireFinite(Marginal marginal) {
        if (!Double.isFinite(marginal.unchecked().mean())) {
            throw new IllegalArgumentException(
                    marginal.name() + " has draws that are NaN or infinite, so it cannot be drawn.");
        }
    }

    static boolean isCounts(Marginal marginal) {
        return Arrays.stream(marginal.draws()).allMatch(x -> x == Math.rint(x));
    }

    /**
     * The outline of a histogram with area 1. Draws on a lattice, such as counts or shares, get as many points in each
     * bin.
     */
    static Points histogram(Marginal marginal, Interval span) {
        double[] draws = marginal.draws();
        int wanted = (int) Math.max(10, Math.min(60, 3 * Math.cbrt(draws.length)));
        double[] sorted = sortOf(draws).sorted();
        boolean counts = isCounts(marginal);
        double gap = counts
                ? 1
                : IntStream.range(1, sorted.length)
                        .mapToDouble(i -> sorted[i] - sorted[i - 1])
                        .filter(step -> step > 0)
                        .min()
                        .orElse(span.width());
        double width = gap * Math.ceil(span.width() / wanted / gap);
        double from = span.lower() - (counts ? 0 : gap / 2);
        return steps(from, width, shares(draws, from, width, (int) Math.ceil((span.upper() - from) / width - 1e-9)));
    }

    /** The density in each bin. A draw on the last edge belongs to the last bin. */
    private static double[] shares(double[] draws, double from, double width, int bins) {
        double[] heights = new double[bins];
        for (double draw : draws) {
            double place = (draw - from) / width;
            if (place >= 0 && place <= bins + 1e-9) {
                heights[Math.min(bins - 1, (int) place)] += 1 / (width * draws.length);
            }
        }
        return heights;
    }

    private static Points steps(double from, double width, double[] heights) {
        int corners = 2 * heights.length + 2;
        return new Points(
                IntStream.range(0, corners)
                        .map(i -> i / 2)
                        .mapToDouble(edge -> from + width * edge)
                        .toArray(),
                IntStream.range(0, corners)
                        .mapToDouble(i -> i == 0 || i == corners - 1 ? 0 : heights[(i - 1) / 2])
                        .toArray());
    }

    /** A normal kernel of Silverman's width, reflected at the ends so that a density stays high against a bound. */
    static Points density(Marginal marginal) {
        Interval span = span(marginal);
        if (isCounts(marginal) || marginal.unchecked().sd() == 0) {
            return histogram(marginal, span);
        }
        int draws = marginal.draws().length;
        return smoothed(
                marginal.draws(),
                span,
                bandwidth(marginal, marginal.ess() > 1 ? Math.min(draws, marginal.ess()) : draws));
    }

    /**
     * Of data sets of one size, over one span, and with the last one's bins or kernel, so that they can be compared.
     */
    static List<Points> densitiesLikeTheLast(List<double[]> sets) {
        List<Marginal> each =
                sets.stream().map(set -> Marginal.of(new double[][] {set})).toList();
        Marginal all = Marginal.of(sets.toArray(new double[0][]));
        Marginal last = each.get(each.size() - 1);
        Interval span = new Interval(
                Math.min(span(all).lower(), span(last).lower()),
                Math.max(span(all).upper(), span(last).upper()));
        double bandwidth = bandwidth(last, sets.get(0).length);
        return isCounts(all)
                ? each.stream().map(set -> histogram(set, span)).toList()
                : sets.stream().map(set -> smoothed(set, span, bandwidth)).toList();
    }

    private static double bandwidth(Marginal marginal, double count) {
        return 0.9 * Math.min(marginal.unchecked().sd(), marginal.interval(0.5).width() / 1.34) * Math.pow(count, -0.2);
    }

    private static Points smoothed(double[] draws, Interval span, double bandwidth) {
        double step = span.width() / GRID;
        double[] binned = shares(draws, span.lower(), step, GRID);
        double width = Math.max(1, bandwidth / step);
        double[] smooth = new double[GRID];
        for (int i = 0; i < GRID; i++) {
            for (int j = 0; j < GRID; j++) {
                smooth[i] += binned[j]
                        * (kernel(i - j, width) + kernel(i + j + 1, width) + kernel(2 * GRID - 1 - i - j, width));
            }
        }
        return new Points(
                IntStream.range(0, GRID)
                        .mapToDouble(i -> span.lower() + (i + 0.5) * step)
                        .toArray(),
                smooth);
    }

    private static double kernel(int distance, double width) {
        return Math.exp(-0.5 * distance * distance / (width * width)) / (width * Math.sqrt(2 * Math.PI));
    }

    /** A distribution's density over a span; for a discrete one, its probabilities as bars of width 1. */
    static Points exact(Distribution distribution, Interval span) {
        boolean discrete = new Law(distribution).constraint().isDiscrete();
        if (discrete && span.width() <= 10 * GRID) {
            double first = Math.ceil(span.lower());
            return steps(
                    first - 0.5,
                    1,
                    IntStream.rangeClosed(0, (int) Math.floor(span.upper() - first))
                            .mapToDouble(i -> Math.exp(distribution.logDensity(first + i)))
                            .toArray());
        }
        DoubleUnaryOperator place = discrete ? Math::rint : x -> x;
        double[] x = IntStream.rangeClosed(0, GRID)
                .mapToDouble(i -> place.applyAsDouble(span.lower() + span.width() * i / GRID))
                .toArray();
        Points points = new Points(
                x,
                Arrays.stream(x)
                        .map(at -> Math.exp(distribution.logDensity(at)))
                        .toArray());
        return points.where(i -> Double.isFinite(points.y()[i]));
    }

    static Points autocorrelations(double[] chain, int lags) {
        double mean = Arrays.stream(chain).average().orElseThrow();
        double[] centred = Arrays.stream(chain).map(x -> x - mean).toArray();
        double[] shifted = new double[chain.length];
        double[] sums = new double[Math.min(lags + 1, chain.length)];
        for (int lag = 0; lag < sums.length; lag++) {
            System.arraycopy(centred, lag, shifted, 0, chain.length - lag);
            sums[lag] = Reductions.dot(centred, shifted, chain.length - lag);
        }
        return indexed(
                Arrays.stream(sums).map(sum -> sums[0] == 0 ? 0 : sum / sums[0]).toArray());
    }

    static Points indexed(double[] values) {
        return new Points(IntStream.range(0, values.length).asDoubleStream().toArray(), values);
    }

    /** For each chain, the density of its draws' ranks among all, from 0 to 1. Ties share their ranks out at random. */
    static List<Points> ranks(double[][] chains, int bins) {
        int length = chains[0].length;
        int[] shuffled = new int[chains.length * length];
        Rng rng = Rng.of(0);
        for (int i = 0; i < shuffled.length; i++) {
            int other = rng.nextInt(i + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = i;
        }
        int[] order = sortOf(Arrays.stream(shuffled)
                        .mapToDouble(i -> chains[i / length][i % length])
                        .toArray())
                .origins();
        double[][] heights = new double[chains.length][bins];
        for (int rank = 0; rank < order.length; rank++) {
            heights[shuffled[order[rank]] / length][(int) ((long) rank * bins / order.length)] +=
                    (double) bins / length;
        }
        return Arrays.stream(heights).map(own -> steps(0, 1.0 / bins, own)).toList();
    }

    private static IndexSort sortOf(double[] values) {
        IndexSort sort = new IndexSort(values.length);
        sort.sort(values);
        return sort;
    }
}
