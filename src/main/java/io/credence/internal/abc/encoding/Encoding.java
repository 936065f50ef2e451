package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Regression;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The map from summaries to the features that networks see. Plain data.
 *
 * @param compression null where the summaries are few
 */
public record Encoding(@Nullable Compression compression, Warps warps) {
    private static final int SPARE_COMPONENTS = 8;
    private static final int MOST_COMPONENTS = 30;

    /** A compression is fitted to this many simulations at most. */
    private static final int MOST_ROWS = 2_000;

    /**
     * An encoding, and what it makes of the simulations that it was fitted to.
     *
     * @param spread the features with counts spread evenly over their steps, so that they have a density to learn
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    public record Fit(Encoding encoding, double[][] features, double[][] spread) {}

    /** For the summaries of some simulations, and the parameters that made them. */
    public static Fit fit(
            Comparison comparison, double[][] summaries, double[][] parameters, Rng rng, Workers workers) {
        double[][] rows = summaries.clone();
        Compression compression = null;
        if (summaries[0].length > Compression.MOST_KEPT) {
            int components = Math.min(MOST_COMPONENTS, SPARE_COMPONENTS + 2 * parameters[0].length);
            Compression fitted = Compression.fit(
                    thinned(summaries), comparison.rawSpans(), components, regressionOn(thinned(parameters)), rng);
            workers.forEach(rows.length, i -> rows[i] = fitted.of(summaries[i]));
            compression = fitted;
        }
        Warps warps = Warps.fit(rows, regressionOn(parameters));
        return new Fit(
                new Encoding(compression, warps),
                Arrays.stream(rows).map(warps::of).toArray(double[][]::new),
                Arrays.stream(rows).map(row -> warps.spread(row, rng)).toArray(double[][]::new));
    }

    private static Regression regressionOn(double[][] parameters) {
        return new Regression(parameters, parameters[0].length, Weights.equal(parameters.length));
    }

    private static double[][] thinned(double[][] rows) {
        int count = Math.min(rows.length, MOST_ROWS);
        return IntStream.range(0, count)
                .mapToObj(i -> rows[(int) ((long) i * rows.length / count)])
                .toArray(double[][]::new);
    }

    public int size() {
        return warps.warps().size();
    }

    public double[] features(double[] summaries) {
        return warps.of(compressed(summaries));
    }

    /** Names a value of the observation that lies far outside all that was simulated; null if none does. */
    public @Nullable String outOfReach(Comparison comparison) {
        OptionalInt column = warps.outOfReach(compressed(comparison.observed()));
        if (column.isEmpty()) {
            return null;
        }
        return compression != null
                ? "one of the statistics that stand for its many values"
                : String.format(
                        Locale.ROOT,
                        "%s, which is %.6g,",
                        comparison.describe(column.getAsInt()),
                        comparison.observed()[column.getAsInt()]);
    }

    @Override
    public String toString() {
        return compression == null
                ? size() + (size() == 1 ? " summary value" : " summary values")
                : size() + " statistics and components of " + (compression.kept().length + compression.pooled().length)
                        + " values";
    }

    private double[] compressed(double[] summaries) {
        return compression == null ? summaries : compression.of(summaries);
    }
}
