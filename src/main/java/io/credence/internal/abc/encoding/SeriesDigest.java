package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Summaries;
import io.credence.model.Summary;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A run of raw values among the summaries, and what is said of a series wherever in time it happens: its level,
 * spread and shape, and how each value follows those before it (Wood 2010). Values that are never below 0 count by
 * their roots.
 */
record SeriesDigest(Span span) implements Digest {
    private static final Summary SHAPE = Summaries.quantiles(0.05, 0.25, 0.5, 0.75, 0.95);

    /** Each correlation is the mean of those at the lags from one of these up to the next. */
    private static final int[] LAGS = {1, 2, 3, 4, 5, 7, 13};

    private static final int[] LAGS_OF_SIZES = {1, 3, 9};

    @Override
    public boolean holds(int column) {
        return span.holds(column);
    }

    @Override
    public DoubleStream statistics(double[] row) {
        int length = span.length();
        double[] values = span.values(row).map(this::levelled).toArray();
        double[] z = standardised(values);
        double[] sizes = standardised(
                Arrays.stream(z).map(value -> Math.sqrt(Math.abs(value))).toArray());
        double[] steps = standardised(
                IntStream.range(1, length).mapToDouble(t -> z[t] - z[t - 1]).toArray());
        return Stream.of(
                        DoubleStream.of(Reductions.sum(values) / length, Math.sqrt(Cloud.variance(values))),
                        DoubleStream.of(SHAPE.of(z.clone())),
                        span.countsOfAtoms(row),
                        autoregressions(values),
                        correlations(z, LAGS),
                        correlations(sizes, LAGS_OF_SIZES),
                        DoubleStream.of(
                                product(sizes, z, 1),
                                product(z, sizes, 1),
                                product(
                                        steps,
                                        Arrays.stream(steps).map(Math::abs).toArray(),
                                        0)))
                .flatMapToDouble(part -> part);
    }

    private double levelled(double value) {
        return span.isPositive() ? Math.sqrt(Math.max(0, value)) : value;
    }

    /**
     * The slope of each value on the last, and the sd of what that leaves: about the series' own level, and about the
     * level of all simulations. The second says more where the parameters do not move the level.
     */
    private DoubleStream autoregressions(double[] values) {
        double[] earlier = Arrays.copyOf(values, values.length - 1);
        double[] later = Arrays.copyOfRange(values, 1, values.length);
        double centre = levelled(span.centre());
        return DoubleStream.concat(
                line(earlier, Reductions.sum(earlier) / earlier.length, later, Reductions.sum(later) / later.length),
                line(earlier, centre, later, centre));
    }

    /** The least-squares slope through a point, and the root mean square of the residuals. */
    private static DoubleStream line(double[] x, double atX, double[] y, double atY) {
        double xx = 0;
        double xy = 0;
        double yy = 0;
        for (int t = 0; t < x.length; t++) {
            xx += (x[t] - atX) * (x[t] - atX);
            xy += (x[t] - atX) * (y[t] - atY);
            yy += (y[t] - atY) * (y[t] - atY);
        }
        double slope = xx > 1e-20 * yy ? xy / xx : 0;
        return DoubleStream.of(slope, Math.sqrt(Math.max(0, yy - slope * xy) / x.length));
    }

    private static DoubleStream correlations(double[] z, int[] lags) {
        return IntStream.range(1, lags.length).mapToDouble(k -> IntStream.range(lags[k - 1], lags[k])
                .mapToDouble(lag -> product(z, z, lag))
                .average()
                .orElseThrow());
    }

    private static double product(double[] earlier, double[] later, int lag) {
        double total = 0;
        for (int t = lag; t < later.length; t++) {
            total += earlier[t - lag] * later[t];
        }
        return total / later.length;
    }

    private static double[] standardised(double[] values) {
        double mean = Reductions.sum(values) / values.length;
        double sd = Math.sqrt(Cloud.variance(values));
        return Arrays.stream(values)
                .map(value -> sd > 0 ? (value - mean) / sd : 0)
                .toArray();
    }
}
