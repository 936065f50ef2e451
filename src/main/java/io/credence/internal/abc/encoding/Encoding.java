package io.credence.internal.abc.encoding;

import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The map from summaries to the features that networks see. Plain data. */
public record Encoding(List<Attainable> attainable, Compression compression, Warps warps) {
    /**
     * An encoding, and what it makes of the simulations that it was fitted to.
     *
     * @param spread the features with counts spread evenly over their steps, so that they have a density to learn
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    public record Fit(Encoding encoding, double[][] features, double[][] spread) {
        Fit only(int[] chosen) {
            UnaryOperator<double[][]> narrowed = rows -> Arrays.stream(rows)
                    .map(row -> Compression.picked(row, chosen).toArray())
                    .toArray(double[][]::new);
            return new Fit(
                    new Encoding(encoding.attainable, encoding.compression, encoding.warps.only(chosen)),
                    narrowed.apply(features),
                    narrowed.apply(spread));
        }
    }

    /** For the summaries of some simulations, and the parameters that made them. */
    static Fit fit(
            List<Attainable> attainable,
            Compression compression,
            double[][] summaries,
            double[][] parameters,
            Rng rng,
            Workers workers) {
        double[][] rows = new double[summaries.length][];
        workers.forEach(rows.length, i -> rows[i] = compression.of(summaries[i]));
        Warps warps = Warps.fit(rows, parameters);
        return new Fit(
                new Encoding(attainable, compression, warps),
                Arrays.stream(rows).map(warps::of).toArray(double[][]::new),
                Arrays.stream(rows).map(row -> warps.spread(row, rng)).toArray(double[][]::new));
    }

    static double[][] thinned(double[][] rows, int most) {
        int count = Math.min(rows.length, most);
        return IntStream.range(0, count)
                .mapToObj(i -> rows[(int) ((long) i * rows.length / count)])
                .toArray(double[][]::new);
    }

    public int size() {
        return warps.channels().size();
    }

    public double[] features(double[] summaries) {
        return warps.of(compression.of(summaries));
    }

    /** Names a value of the observation that cannot be simulated, and says why; null if there is none. */
    public @Nullable String outOfReach(Comparison comparison) {
        double[] observed = comparison.observed();
        OptionalInt far = warps.outOfReach(compression.of(observed));
        if (far.isPresent()) {
            return (far.getAsInt() < compression.kept().length
                            ? named(comparison, compression.kept()[far.getAsInt()]) + ","
                            : "one of the statistics that stand for its many values")
                    + " is far beyond every simulation";
        }
        for (int j = 0; j < observed.length; j++) {
            String objection = attainable.get(j).objection(observed[j]);
            if (objection != null) {
                return named(comparison, j) + ", cannot occur, since " + objection;
            }
        }
        return null;
    }

    private static String named(Comparison comparison, int column) {
        return String.format(
                Locale.ROOT,
                "%s, which is %.6g",
                comparison.describe(column),
                comparison.observed()[column]);
    }

    @Override
    public String toString() {
        long count =
                warps.channels().stream().mapToInt(Channel::column).distinct().count();
        if (compression.keepsAll()) {
            return count + (count == 1 ? " summary value" : " summary values");
        }
        return count + (count == 1 ? " statistic" : " statistics")
                + (compression.pool() == null ? "" : " and components") + " of " + attainable.size() + " values";
    }
}
