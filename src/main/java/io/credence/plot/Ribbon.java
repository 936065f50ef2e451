package io.credence.plot;

import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Quantities against x. Those at the same x are pooled, and so are neighbours where there are too many to see. */
final class Ribbon {
    static final int MOST_PLACES = 1_500;

    /** The draws that are pooled at one place, which settle its quantiles to a twentieth of an sd. */
    private static final int POOLED_DRAWS = 4_000;

    private Ribbon() {}

    /** Leaves out any whose x is NaN. */
    static List<Layer> of(double[] x, List<Marginal> y, int mostPlaces) {
        if (x.length != y.size()) {
            throw new IllegalArgumentException("There are " + x.length + " values of x and " + y.size()
                    + " quantities. Give one quantity for each x.");
        }
        NavigableMap<Double, List<Integer>> byX = IntStream.range(0, x.length)
                .filter(i -> Double.isFinite(x[i]))
                .boxed()
                .collect(Collectors.groupingBy(i -> x[i] + 0.0, TreeMap::new, Collectors.toList()));
        if (byX.size() < 2) {
            throw new IllegalArgumentException("A ribbon needs at least 2 different values of x, but there are "
                    + byX.size() + ". Show these quantities as a forest.");
        }
        List<List<Integer>> distinct = List.copyOf(byX.values());
        int width = (distinct.size() + mostPlaces - 1) / mostPlaces;
        List<List<Integer>> places = IntStream.iterate(0, from -> from < distinct.size(), from -> from + width)
                .mapToObj(from -> distinct.subList(from, Math.min(distinct.size(), from + width)).stream()
                        .flatMap(List::stream)
                        .toList())
                .toList();
        double[] centres = places.stream()
                .mapToDouble(
                        place -> place.stream().mapToDouble(i -> x[i]).average().orElseThrow())
                .toArray();
        return new Spreads(places.stream()
                        .map(place -> pooled(place.stream().map(y::get).toList())))
                .ribbon(centres);
    }

    private static Marginal pooled(List<Marginal> parts) {
        parts.forEach(Curves::requireFinite);
        int each = POOLED_DRAWS / parts.size() + 1;
        return Marginal.of(new double[][] {
            parts.stream()
                    .map(Marginal::draws)
                    .flatMapToDouble(draws ->
                            Arrays.stream(Curves.indexed(draws).thinned(each).y()))
                    .toArray()
        });
    }
}
