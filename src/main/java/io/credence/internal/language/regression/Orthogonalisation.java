package io.credence.internal.language.regression;

import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A design as X = Q·T by modified Gram–Schmidt, where Q's columns are orthogonal and T is unit upper triangular. So T·b
 * holds what each column adds to those before it, which has a natural size whatever the columns' units and origins.
 */
final class Orthogonalisation {
    /** A column is redundant if the earlier ones leave less than this share of it. Rounding leaves about 1e-13. */
    private static final double NOTHING_LEFT = 1e-9;

    /** A column that has less than this share in a redundant one is not named as its cause. */
    private static final double NO_PART = 1e-6;

    /** The triangle, and the prior that is made of it, as it is learnt, recalled and declared. */
    private static final int SQUARES = 7;

    private final List<Column> columns;
    private final double[][] triangle;

    /** The root mean square of each column of Q, or 0 where it is redundant. */
    private final double[] sizes;

    /** The regression of a column of ones on Q. */
    private final double[] ofOnes;

    Orthogonalisation(List<Column> columns) {
        int width = columns.size();
        columns.get(width - 1)
                .place()
                .blame(() -> Heap.require(
                        "A default prior for " + width + " columns",
                        (double) SQUARES * Double.BYTES * width * width,
                        "Write a category of many labels as groups, as in (1 | g), give b a prior of your own"));
        this.columns = columns;
        this.triangle = new double[width][width];
        this.sizes = new double[width];
        this.ofOnes = new double[width];
        double[][] left =
                columns.stream().map(column -> column.values().clone()).toArray(double[][]::new);
        for (int j = 0; j < width; j++) {
            double[] q = left[j];
            triangle[j][j] = 1;
            double squares = Reductions.dot(q, q);
            if (!Double.isFinite(squares)) {
                throw columns.get(j).place().refusal(columns.get(j).name() + " is too large to square. Rescale it.");
            }
            if (size(q) > NOTHING_LEFT * size(columns.get(j).values())) {
                sizes[j] = size(q);
                ofOnes[j] = Reductions.sum(q) / squares;
                for (int k = j + 1; k < width; k++) {
                    triangle[j][k] = Reductions.dot(q, left[k]) / squares;
                    subtract(triangle[j][k], q, left[k]);
                }
            }
        }
    }

    private static void subtract(double factor, double[] q, double[] from) {
        for (int row = 0; row < from.length; row++) {
            from[row] -= factor * q[row];
        }
    }

    private static double size(double[] column) {
        return Math.sqrt(Reductions.dot(column, column) / Math.max(1, column.length));
    }

    boolean isRedundant(int j) {
        return sizes[j] == 0;
    }

    /** Refuses a redundant column from this one on, unless it is a cell of an interaction. */
    void requireDistinct(int first, String remedy) {
        for (int j = first; j < sizes.length; j++) {
            Column column = columns.get(j);
            if (isRedundant(j) && !column.isCell()) {
                throw column.place()
                        .refusal(column.name() + " is redundant: in these " + column.values().length + " rows it is "
                                + causeOf(j) + ". " + remedy);
            }
        }
    }

    private String causeOf(int j) {
        double[] unit = new double[sizes.length];
        unit[j] = 1;
        double[] weights = solve(triangle, unit);
        List<String> causes = new ArrayList<>();
        for (int k = 0; k < j; k++) {
            if (Math.abs(weights[k]) * size(columns.get(k).values())
                    > NO_PART * size(columns.get(j).values())) {
                causes.add(columns.get(k).name());
            }
        }
        return causes.isEmpty()
                ? "always 0"
                : (causes.size() == 1 ? "a multiple of " : "a combination of ") + String.join(", ", causes);
    }

    /**
     * The normal prior under which each element of T·b moves the predictor by about its reach, around its centre. It is
     * of the columns from {@code first} on, whatever the earlier coefficients are.
     */
    JointNormal prior(int first, Extent extent) {
        int end = sizes.length;
        double[][] root = new double[end - first][];
        double[] centres = new double[end - first];
        for (int j = first; j < end; j++) {
            double precision = unitOf(j, extent.saturates()) / extent.reach();
            root[j - first] = Arrays.stream(triangle[j], first, end)
                    .map(t -> t * precision)
                    .toArray();
            centres[j - first] = extent.centre() * ofOnes[j] * precision;
        }
        return new JointNormal(solve(root, centres), root);
    }

    /** How far a column typically moves. */
    private double unitOf(int j, boolean saturates) {
        Column column = columns.get(j);
        if (isRedundant(j)) {
            double size = size(column.unmasked());
            return size > 0 ? size : 1;
        }
        double least = Arrays.stream(column.values()).min().orElseThrow();
        double most = Arrays.stream(column.values()).max().orElseThrow();
        boolean isIndicator = Arrays.stream(column.values()).allMatch(value -> value == least || value == most);
        // By its own small sd, a rare category would get a prior that no longer holds it where the data do not.
        return saturates && isIndicator && least < most ? (most - least) / 2 : sizes[j];
    }

    /** Back substitution. */
    static double[] solve(double[][] upper, double[] right) {
        double[] x = right.clone();
        for (int i = x.length - 1; i >= 0; i--) {
            for (int k = i + 1; k < x.length; k++) {
                x[i] -= upper[i][k] * x[k];
            }
            x[i] /= upper[i][i];
        }
        return x;
    }
}
