package io.credence.internal.language.regression;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.linear.Spectrum;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Natural cubic splines as a random effect (Wood 2017, section 5.4.2): a standardised line, and curves whose weights'
 * sum of squares is proportional to ∫f″². Over the fitted rows the curves are orthogonal to each other and to every
 * line, and their mean squares add up to 1. Beyond the knots they are straight.
 *
 * @param knots increasing, on the standardised scale
 * @param curves each as weights of 1, x and the {@link #bend}s, the smoothest first
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record SplineBasis(double mean, double sd, double[] knots, double[][] curves) {
    static final int FEWEST_KNOTS = 3;

    /** With knots at quantiles of the distinct values, of which there must be at least three. */
    static SplineBasis fittedTo(double[] x, int mostKnots) {
        double mean = Arrays.stream(x).average().orElse(0);
        double sd = Math.sqrt(Arrays.stream(x)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElse(0));
        double[] distinct = Arrays.stream(x)
                .map(value -> (value - mean) / sd)
                .sorted()
                .distinct()
                .toArray();
        if (distinct.length < FEWEST_KNOTS) {
            throw new IllegalArgumentException("A curve needs at least " + FEWEST_KNOTS
                    + " distinct values, but there are " + distinct.length + ". Use a plain term.");
        }
        double[] knots = new double[Math.min(mostKnots, distinct.length)];
        Arrays.setAll(knots, j -> distinct[(int) (j * (distinct.length - 1L) / (knots.length - 1))]);
        SplineBasis rough = new SplineBasis(mean, sd, knots, ofUnitRoughness(knots));
        return new SplineBasis(mean, sd, knots, rough.orthogonalOver(x));
    }

    /** f″ is linear between knots, so ∫f″² is a tridiagonal form in its values at the inner ones. */
    private static double[][] ofUnitRoughness(double[] knots) {
        int inner = knots.length - 2;
        double[] scales = new double[inner];
        Arrays.setAll(scales, j -> Math.sqrt(3 / (knots[j + 2] - knots[j])));
        double[][] penalty = Rows.identity(inner);
        for (int j = 1; j < inner; j++) {
            penalty[j][j - 1] = (knots[j + 1] - knots[j]) / 6 * scales[j] * scales[j - 1];
            penalty[j - 1][j] = penalty[j][j - 1];
        }
        return Stream.of(Spectrum.of(penalty).orElseThrow().axes(-0.5))
                .map(axis -> IntStream.range(-2, inner)
                        .mapToDouble(j -> j < 0 ? 0 : axis[j] * scales[j])
                        .toArray())
                .toArray(double[][]::new);
    }

    /**
     * Takes the line out of each curve, which leaves its roughness alone, and then turns them to their principal axes.
     */
    private double[][] orthogonalOver(double[] x) {
        double[] line = line(x);
        double[][] values = new double[curves.length][x.length];
        double[] byRows = curvesAt(x);
        double[][] level = new double[curves.length][];
        for (int j = 0; j < curves.length; j++) {
            int curve = j;
            double[] own = values[j];
            Arrays.setAll(own, row -> byRows[row * curves.length + curve]);
            double intercept = Reductions.sum(own) / x.length;
            double slope = Reductions.dot(own, line) / x.length;
            Arrays.setAll(own, row -> own[row] - intercept - slope * line[row]);
            level[j] = curves[j].clone();
            level[j][0] -= intercept;
            level[j][1] -= slope;
        }
        double[][] products = Stream.of(values)
                .map(one -> Stream.of(values)
                        .mapToDouble(other -> Reductions.dot(one, other) / x.length)
                        .toArray())
                .toArray(double[][]::new);
        Spectrum spectrum = Spectrum.of(products).orElseThrow();
        double size = Math.sqrt(Reductions.sum(spectrum.values()));
        double[][] axes = IntStream.range(0, curves.length)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -spectrum.values()[j]))
                .map(j -> Rows.scaled(1 / size, spectrum.vectors()[j]))
                .toArray(double[][]::new);
        return Rows.product(axes, level);
    }

    double[] line(double[] x) {
        return Arrays.stream(x).map(value -> (value - mean) / sd).toArray();
    }

    /** A matrix with a column for each curve, by rows. */
    double[] curvesAt(double[] x) {
        double[] byRows = new double[Math.multiplyExact(x.length, curves.length)];
        double[] plain = new double[knots.length];
        double[] line = line(x);
        for (int row = 0; row < x.length; row++) {
            double u = line[row];
            Arrays.setAll(plain, j -> j == 0 ? 1 : j == 1 ? u : bend(u, knots[j - 2], knots[j - 1], knots[j]));
            for (int j = 0; j < curves.length; j++) {
                byRows[row * curves.length + j] = Reductions.dot(curves[j], plain);
            }
        }
        return byRows;
    }

    /** The function that is 0 up to a, and whose second derivative rises to 1 at b and is back at 0 from c on. */
    private static double bend(double u, double a, double b, double c) {
        if (u <= b) {
            return cube(Math.max(0, u - a)) / (6 * (b - a));
        }
        return (c - a) / 2 * (u - (a + b + c) / 3) + cube(Math.max(0, c - u)) / (6 * (c - b));
    }

    private static double cube(double x) {
        return x * x * x;
    }

    double[] packed() {
        return Stream.concat(Stream.of(new double[] {knots.length, mean, sd}, knots), Stream.of(curves))
                .flatMapToDouble(DoubleStream::of)
                .toArray();
    }

    static SplineBasis unpacked(double[] numbers) {
        int count = (int) numbers[0];
        double[][] rows = new double[count - 1][];
        Arrays.setAll(rows, i -> Arrays.copyOfRange(numbers, 3 + i * count, 3 + (i + 1) * count));
        return new SplineBasis(numbers[1], numbers[2], rows[0], Arrays.copyOfRange(rows, 1, rows.length));
    }
}
