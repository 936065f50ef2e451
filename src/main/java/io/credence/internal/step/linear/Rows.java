package io.credence.internal.step.linear;

import java.util.Arrays;

/** Arithmetic on vectors, and on matrices held as arrays of rows. Inner loops run along rows, so they vectorise. */
public final class Rows {
    private Rows() {}

    /** The inner product. */
    public static double dot(double[] a, double[] b) {
        double even = 0;
        double odd = 0;
        int last = a.length - 1;
        for (int i = 0; i < last; i += 2) {
            even += a[i] * b[i];
            odd += a[i + 1] * b[i + 1];
        }
        return a.length % 2 == 0 ? even + odd : even + odd + a[last] * b[last];
    }

    /** Adds {@code weight·row} to {@code sum}. */
    public static void add(double weight, double[] row, double[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += weight * row[i];
        }
    }

    /** Writes the elementwise product over {@code out}, which may be either operand. */
    public static void multiply(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] * b[i];
        }
    }

    /** A new vector, {@code factor·row}. */
    public static double[] scaled(double factor, double[] row) {
        double[] scaled = new double[row.length];
        add(factor, row, scaled);
        return scaled;
    }

    /** Writes the weighted sum of the rows over {@code out}. */
    public static void combine(double[] weights, double[][] rows, double[] out) {
        Arrays.fill(out, 0);
        for (int j = 0; j < rows.length; j++) {
            add(weights[j], rows[j], out);
        }
    }

    /** The matrix product. */
    public static double[][] product(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            combine(a[i], b, product[i]);
        }
        return product;
    }

    /** The identity matrix. */
    public static double[][] identity(int dimension) {
        double[][] identity = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            identity[i][i] = 1;
        }
        return identity;
    }

    /** The transpose. */
    public static double[][] transpose(double[][] rows) {
        double[][] columns = new double[rows[0].length][rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                columns[j][i] = rows[i][j];
            }
        }
        return columns;
    }

    /** The mean row. */
    public static double[] mean(double[][] rows) {
        double[] mean = new double[rows[0].length];
        for (double[] row : rows) {
            add(1, row, mean);
        }
        return scaled(1.0 / rows.length, mean);
    }

    /** Subtracts the mean row from each, and returns it. A constant column becomes exactly 0. */
    public static double[] centre(double[][] rows) {
        double[] origin = rows[0].clone();
        for (double[] row : rows) {
            add(-1, origin, row);
        }
        double[] offset = mean(rows);
        for (double[] row : rows) {
            add(-1, offset, row);
        }
        add(1, offset, origin);
        return origin;
    }

    /** The mean square of each column: its variance, if the rows are centred. */
    public static double[] meanSquares(double[][] rows) {
        double[] sums = new double[rows[0].length];
        for (double[] row : rows) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += row[i] * row[i];
            }
        }
        return scaled(1.0 / rows.length, sums);
    }

    /** The covariance of centred rows. */
    public static double[][] covariance(double[][] rows) {
        int dimension = rows[0].length;
        double[][] covariance = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            for (double[] row : rows) {
                add(row[i] / rows.length, row, covariance[i]);
            }
        }
        return covariance;
    }

    /** Whether no element is infinite or NaN. */
    public static boolean isFinite(double[] row) {
        for (double element : row) {
            if (!Double.isFinite(element)) {
                return false;
            }
        }
        return true;
    }
}
