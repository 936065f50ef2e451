package io.credence.internal.numeric.linear;

import io.credence.internal.numeric.kernel.Blocks;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** Arithmetic on matrices held as arrays of rows. Inner loops run along rows, so they vectorise. */
public final class Rows {
    private Rows() {}

    /** A new vector, {@code factor·row}. */
    public static double[] scaled(double factor, double[] row) {
        double[] scaled = new double[row.length];
        Blocks.addScaled(row, factor, scaled);
        return scaled;
    }

    /** The matrix product. */
    public static double[][] product(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            Blocks.combine(b, a[i], product[i]);
        }
        return product;
    }

    /** The upper triangular R with a positive diagonal for which Rᵀ·R is Aᵀ·A, for a square or tall A. */
    public static double[][] triangular(double[][] a) {
        var decomposition = DecompositionFactory_DDRM.qr(a.length, a[0].length);
        decomposition.decompose(new DMatrixRMaj(a));
        double[][] rows = decomposition.getR(null, true).get2DData();
        Arrays.setAll(rows, i -> rows[i][i] < 0 ? scaled(-1, rows[i]) : rows[i]);
        return rows;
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
            Blocks.addScaled(row, 1, mean);
        }
        return scaled(1.0 / rows.length, mean);
    }

    /** Subtracts the mean row from each, and returns it. A constant column becomes exactly 0. */
    public static double[] centre(double[][] rows) {
        double[] origin = rows[0].clone();
        for (double[] row : rows) {
            Blocks.addScaled(origin, -1, row);
        }
        double[] offset = mean(rows);
        for (double[] row : rows) {
            Blocks.addScaled(offset, -1, row);
        }
        Blocks.addScaled(offset, 1, origin);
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
                Blocks.addScaled(row, row[i] / rows.length, covariance[i]);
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
