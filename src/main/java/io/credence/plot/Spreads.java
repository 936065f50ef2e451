package io.credence.plot;

import static io.credence.plot.Layer.BLACK;
import static io.credence.plot.Layer.BLUE;

import io.credence.plot.Layer.Mark;
import io.credence.plot.Layer.Points;
import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The medians and the 50% and 90% intervals of some quantities, as a ribbon or as rows. */
final class Spreads {
    private static final double[] SHARES = {0.05, 0.25, 0.5, 0.75, 0.95};
    private static final int MEDIAN = 2;

    private final List<double[]> quantiles;

    /** Takes each quantity's quantiles as it comes, so its draws need not be held. */
    Spreads(Stream<Marginal> marginals) {
        this.quantiles = marginals
                .map(marginal -> Arrays.stream(SHARES).map(marginal::quantile).toArray())
                .toList();
    }

    static Spreads ofDraws(Stream<double[]> draws) {
        return new Spreads(draws.map(one -> Marginal.of(new double[][] {one})));
    }

    private double[] column(int share) {
        return quantiles.stream().mapToDouble(five -> five[share]).toArray();
    }

    /** The 50% band lies on the 90% one, and so is darker. */
    List<Layer> ribbon(double[] x) {
        return List.of(
                band(x, 2).as(Mark.BAND, BLUE, "90%, and 50% darker"),
                band(x, 1).as(Mark.BAND, BLUE),
                new Points(x, column(MEDIAN)).as(Mark.LINE, BLUE, "median"));
    }

    /** One of several ribbons in a panel. */
    List<Layer> ribbon(double[] x, int colour, String label) {
        return List.of(band(x, 2).as(Mark.BAND, colour), new Points(x, column(MEDIAN)).as(Mark.LINE, colour, label));
    }

    /** Along the upper edge, and back along the lower. */
    private Points band(double[] x, int reach) {
        int[] places = IntStream.range(0, 2 * x.length)
                .map(i -> Math.min(i, 2 * x.length - 1 - i))
                .toArray();
        return new Points(
                Arrays.stream(places).mapToDouble(place -> x[place]).toArray(),
                IntStream.range(0, places.length)
                        .mapToDouble(i -> quantiles.get(places[i])[i < x.length ? MEDIAN + reach : MEDIAN - reach])
                        .toArray());
    }

    List<Layer> rows() {
        return List.of(
                intervals(2).as(Mark.LINE, BLUE, "90%"),
                intervals(1).as(Mark.BAR, BLUE, "50%"),
                Curves.indexed(column(MEDIAN)).swapped().as(Mark.DOTS, BLACK, "median"));
    }

    private Points intervals(int reach) {
        return new Points(
                quantiles.stream()
                        .flatMapToDouble(five ->
                                DoubleStream.of(five[MEDIAN - reach], five[MEDIAN + reach], five[MEDIAN + reach]))
                        .toArray(),
                IntStream.range(0, quantiles.size())
                        .boxed()
                        .flatMapToDouble(row -> DoubleStream.of(row, row, Double.NaN))
                        .toArray());
    }
}
