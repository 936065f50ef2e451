package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.StateCodec;
import java.util.Arrays;

/**
 * Functions of a few numbers, one or two at a time: a quadratic, and hats on a grid for each number and each pair.
 * Outside the box of its knots, every function is as it is at the edge.
 */
final class PairBasis {

    private static final int KNOTS = 13;
    private static final double TAIL_POWER = 6;

    /** The grids of all pairs together have about this many knots. */
    private static final double PAIR_KNOTS = 700;

    /** The knots lie at the quantiles of evenly spaced logits up to this, so that a thin arm gets some. */
    private static final double OUTER_LOGIT = 5;

    /** The functions that are not 0 at some position, and their values there. */
    final class Row {
        final int[] functions = new int[nonZeros(dimension)];
        final double[] values = new double[functions.length];
        private final double[] standard = new double[dimension];
        private final int[] cells = new int[dimension];
        private final double[] shares = new double[dimension];
        private int count;

        /**
         * Returns the log of a heavy tail: 0 inside the box, and the wider beyond an edge the further out that lies.
         */
        double expand(double[] position) {
            count = 0;
            double logTail = 0;
            for (int i = 0, first = 0; i < dimension; i++) {
                double x = Math.max(fine[i][0], Math.min(fine[i][KNOTS - 1], position[i]));
                if (x != position[i]) {
                    double width = Math.max(sds[i], Math.abs(x - fine[i][KNOTS / 2]) / 2);
                    logTail -= TAIL_POWER * Logs.log1p(Math.abs(position[i] - x) / width / TAIL_POWER);
                }
                standard[i] = (x - fine[i][KNOTS / 2]) / sds[i];
                locate(i, x, fine[i]);
                add(first + cells[i], 1 - shares[i]);
                add(first + cells[i] + 1, shares[i]);
                add(first + KNOTS, standard[i]);
                add(first + KNOTS + 1, standard[i] * standard[i]);
                first += KNOTS + 2;
                locate(i, x, coarse[i]);
                for (int j = 0; j < i; j++) {
                    int corner = first + cells[i] * side + cells[j];
                    add(corner, (1 - shares[i]) * (1 - shares[j]));
                    add(corner + 1, (1 - shares[i]) * shares[j]);
                    add(corner + side, shares[i] * (1 - shares[j]));
                    add(corner + side + 1, shares[i] * shares[j]);
                    add(first + side * side, standard[i] * standard[j]);
                    first += side * side + 1;
                }
            }
            return logTail;
        }

        private void locate(int i, double x, double[] knots) {
            int cell = 0;
            while (cell < knots.length - 2 && x > knots[cell + 1]) {
                cell++;
            }
            cells[i] = cell;
            shares[i] = (x - knots[cell]) / (knots[cell + 1] - knots[cell] + Double.MIN_NORMAL);
        }

        private void add(int function, double value) {
            functions[count] = function;
            values[count++] = value;
        }
    }

    private final int dimension;
    private final int side;
    private final double[][] fine;
    private final double[][] coarse;
    private final double[] sds;

    private PairBasis(double[][] fine, double[][] coarse, double[] sds) {
        this.dimension = sds.length;
        this.side = coarse[0].length;
        this.fine = fine;
        this.coarse = coarse;
        this.sds = sds;
    }

    /** For positions like these. */
    static PairBasis around(double[][] positions) {
        double[][] columns = Rows.transpose(positions);
        Arrays.stream(columns).forEach(Arrays::sort);
        int side = (int) Math.max(3, Math.min(9, Math.sqrt(PAIR_KNOTS / Math.max(1, pairs(columns.length)))));
        return new PairBasis(
                Arrays.stream(columns).map(sorted -> knots(sorted, KNOTS)).toArray(double[][]::new),
                Arrays.stream(columns).map(sorted -> knots(sorted, side)).toArray(double[][]::new),
                Arrays.stream(columns)
                        .mapToDouble(sorted ->
                                (sorted[sorted.length * 5 / 6] - sorted[sorted.length / 6]) / 2 + Double.MIN_NORMAL)
                        .toArray());
    }

    PairBasis persist(StateCodec codec) {
        codec.persist(sds);
        return new PairBasis(codec.persist(fine), codec.persist(coarse), sds);
    }

    private static double[] knots(double[] sorted, int count) {
        double[] knots = new double[count];
        Arrays.setAll(
                knots,
                k -> sorted[(int) (sorted.length / (1 + StrictMath.exp(OUTER_LOGIT * (1 - 2.0 * k / (count - 1)))))]);
        knots[0] = sorted[0];
        knots[count - 1] = sorted[sorted.length - 1];
        return knots;
    }

    private static int pairs(int dimension) {
        return dimension * (dimension - 1) / 2;
    }

    static int nonZeros(int dimension) {
        return 4 * dimension + 5 * pairs(dimension);
    }

    int size() {
        return (KNOTS + 2) * dimension + (side * side + 1) * pairs(dimension);
    }

    /** The spread of one number. */
    double sd(int coordinate) {
        return sds[coordinate];
    }
}
