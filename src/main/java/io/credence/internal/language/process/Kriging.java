package io.credence.internal.language.process;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Solves the kriging equations of one knot after another, for a process of variance 1. The rows of the Cholesky factor
 * that a knot shares with the last are kept, so conditioning each on all before it costs one factor in all.
 */
final class Kriging {

    private final Kernel kernel;
    private final double[][] points;
    private final double[] lengths;
    private final double[][] factor;
    private final int[] factored;
    private final double[] weights;
    private final double[] inverseDiagonal;
    private final Kernel.Correlations correlations;
    private int rows;

    /** @param most the most neighbours that a knot has */
    Kriging(Kernel kernel, double[][] points, int most) {
        this.kernel = kernel;
        this.points = points;
        this.lengths = new double[kernel.factors().size() * kernel.lengthsEach()];
        this.factor = new double[most + 1][];
        Arrays.setAll(factor, row -> new double[row + 1]);
        this.factored = new int[most + 1];
        this.weights = new double[most];
        this.inverseDiagonal = new double[most + 1];
        this.correlations = kernel.new Correlations(most + 1);
    }

    static Kriging of(Kernel kernel, Knots knots) {
        return new Kriging(
                kernel,
                knots.points(),
                Stream.of(knots.neighbours()).mapToInt(own -> own.length).max().orElse(0));
    }

    /** Takes up these length scales, and tells whether they differ from the last. */
    boolean use(double[] given) {
        boolean changed = rows == 0 || !Arrays.equals(given, lengths);
        if (changed) {
            System.arraycopy(given, 0, lengths, 0, lengths.length);
            rows = 0;
        }
        return changed;
    }

    /** The sd of a knot given its neighbours. Their {@link #weights} then give its mean. */
    double solve(int knot, int[] neighbours) {
        int count = neighbours.length;
        int shared = 0;
        while (shared < Math.min(rows, count) && factored[shared] == neighbours[shared]) {
            shared++;
        }
        for (rows = shared; rows <= count; rows++) {
            factored[rows] = rows < count ? neighbours[rows] : knot;
            addRow(factor[rows], points[factored[rows]]);
        }
        System.arraycopy(factor[count], 0, weights, 0, count);
        for (int j = count - 1; j >= 0; j--) {
            double[] row = factor[j];
            double weight = weights[j] * inverseDiagonal[j];
            weights[j] = weight;
            for (int c = 0; c < j; c++) {
                weights[c] -= weight * row[c];
            }
        }
        return factor[count][count];
    }

    private void addRow(double[] row, double[] point) {
        correlations.of(point, rows, lengths, row);
        correlations.set(rows, point);
        for (int c = 0; c < rows; c++) {
            row[c] = (row[c] - Reductions.dot(row, factor[c], c)) * inverseDiagonal[c];
        }
        row[rows] = Math.sqrt(Math.max(0, 1 - Reductions.dot(row, row, rows)) + kernel.nugget());
        inverseDiagonal[rows] = 1 / row[rows];
    }

    double[] weights() {
        return weights;
    }

    /** Roughly the arithmetic in solving for the knots from this one on. */
    static double work(Knots knots, int from) {
        return IntStream.range(from, knots.size())
                .mapToDouble(i -> {
                    double count = knots.neighbours()[i].length;
                    return (count == i ? 1 : count / 3) * count * (count / 2 + 30);
                })
                .sum();
    }
}
