package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ways to show some simulations to a network. Raw values that are alike say most through statistics of them all,
 * which a small network needs many simulations to find by itself.
 */
public final class Encodings {
    /** A compression is fitted to this many simulations at most, and judged by them. */
    private static final int MOST_ROWS = 2_000;

    private static final int SHORTEST_SERIES = 10;

    /** Among many summaries, a series of this length gives its statistics whatever they prove to be worth. */
    private static final int LONG_SERIES = 20;

    private final double[][] rows;
    private final double[][] parameters;
    private final List<Span> spans;
    private final Rng rng;

    private Encodings(Comparison comparison, double[][] summaries, double[][] allParameters, Rng rng) {
        this.rows = Encoding.thinned(summaries, MOST_ROWS);
        this.parameters = Encoding.thinned(allParameters, MOST_ROWS);
        this.spans = comparison.rawSpans().stream()
                .filter(ends -> ends[1] - ends[0] > 1)
                .map(ends -> Span.fit(ends[0], ends[1], rows))
                .toList();
        this.rng = rng;
    }

    /**
     * First the one that loses least. Then, if a linear regression finds more in it, one that digests raw values, and
     * the same with only the features that the regression needs.
     */
    public static List<Encoding.Fit> worthTrying(
            Comparison comparison, double[][] summaries, double[][] parameters, Rng rng, Workers workers) {
        Encodings encodings = new Encodings(comparison, summaries, parameters, rng);
        List<Attainable> attainable = IntStream.range(0, summaries[0].length)
                .mapToObj(j -> Attainable.of(Cloud.column(summaries, j)))
                .toList();
        Compression whole = encodings.whole(summaries);
        List<Encoding.Fit> fits =
                new ArrayList<>(List.of(Encoding.fit(attainable, whole, summaries, parameters, rng, workers)));
        Compression best = encodings.best(whole);
        if (best != whole) {
            Encoding.Fit digested = Encoding.fit(attainable, best, summaries, parameters, rng, workers);
            fits.add(digested);
            int[] needed = Selection.of(digested.features(), parameters);
            if (needed.length > 0 && needed.length < digested.encoding().size()) {
                fits.add(digested.only(needed));
            }
        }
        return fits;
    }

    private Compression whole(double[][] summaries) {
        List<Digest> series = spans.stream()
                .filter(span -> rows[0].length > Compression.MOST_KEPT && span.length() >= LONG_SERIES)
                .<Digest>map(SeriesDigest::new)
                .toList();
        Stream<RareEvents> rare = spans.stream()
                .filter(span -> series.stream().noneMatch(one -> one.holds(span.from())))
                .flatMap(span -> RareEvents.among(span.from(), span.to(), summaries).stream());
        return Compression.fit(
                rows, parameters, Stream.concat(series.stream(), rare).toList(), series, rng);
    }

    private Compression best(Compression whole) {
        int most = Math.max(Compression.MOST_KEPT, whole.of(rows[0]).length);
        List<Compression> others = Stream.concat(
                        digesting(whole, 2, SampleDigest::of), digesting(whole, SHORTEST_SERIES, SeriesDigest::new))
                .filter(other -> other.of(rows[0]).length <= most)
                .toList();
        Compression best = whole;
        double least = others.isEmpty() ? 0 : logError(whole);
        for (Compression other : others) {
            double error = logError(other);
            if (error < least) {
                best = other;
                least = error;
            }
        }
        return best;
    }

    /** With a digest in place of each level span of at least this length; none if there is no such span. */
    private Stream<Compression> digesting(Compression whole, int shortest, Function<Span, Digest> digest) {
        List<Span> level = spans.stream()
                .filter(span -> span.isLevel() && span.length() >= shortest)
                .toList();
        List<Digest> others = whole.digests().stream()
                .filter(one -> level.stream().noneMatch(span -> IntStream.range(span.from(), span.to())
                        .anyMatch(one::holds)))
                .toList();
        return level.isEmpty()
                ? Stream.of()
                : Stream.of(Compression.fit(
                        rows,
                        parameters,
                        Stream.concat(others.stream(), level.stream().map(digest))
                                .toList(),
                        others.stream().filter(SeriesDigest.class::isInstance).toList(),
                        rng));
    }

    /** The sum of the logs of the errors with which its features predict each parameter. */
    private double logError(Compression compression) {
        double[][] compressed = Arrays.stream(rows).map(compression::of).toArray(double[][]::new);
        Warps warps = Warps.fit(compressed, parameters);
        if (warps.channels().isEmpty()) {
            return Double.POSITIVE_INFINITY;
        }
        LinearModel onFeatures =
                LinearModel.on(Arrays.stream(compressed).map(warps::of).toArray(double[][]::new));
        return IntStream.range(0, parameters[0].length)
                .mapToObj(j -> onFeatures.fit(Cloud.column(parameters, j)))
                .filter(fit -> fit.sd() > 0)
                .mapToDouble(fit -> Math.log(fit.unit()))
                .sum();
    }
}
