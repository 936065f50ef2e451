package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Regression;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Comparison;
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

    /** For the summaries of some simulations, and the parameters that made them. */
    public static Encoding fit(Comparison comparison, double[][] summaries, double[][] parameters, Rng rng) {
        Compression compression = summaries[0].length <= Compression.MOST_KEPT
                ? null
                : Compression.fit(
                        thinned(summaries),
                        comparison.rawSpans(),
                        Math.min(MOST_COMPONENTS, SPARE_COMPONENTS + 2 * parameters[0].length),
                        regressionOn(thinned(parameters)),
                        rng);
        double[][] rows = compression == null
                ? summaries
                : Arrays.stream(summaries).map(compression::of).toArray(double[][]::new);
        return new Encoding(compression, Warps.fit(rows, regressionOn(parameters)));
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

    /** The features with counts spread evenly over their steps, so that they have a density to learn. */
    public double[] spreadFeatures(double[] summaries, Rng rng) {
        return warps.spread(compressed(summaries), rng);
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
