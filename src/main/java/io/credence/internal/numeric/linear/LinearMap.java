package io.credence.internal.numeric.linear;

import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;

/**
 * An invertible linear map A that gives a standard normal the covariance A·Aᵀ: a proposal's shape, a Hamiltonian
 * metric or an optimiser's preconditioner. Immutable, so chains share one. No method's two arrays may be the same.
 */
public sealed interface LinearMap permits DiagonalMap, LowRankMap, DenseMap {
    /** The identity map. */
    static LinearMap unit(int dimension) {
        double[] ones = new double[dimension];
        Arrays.fill(ones, 1);
        return new DiagonalMap(ones);
    }

    /** Multiplies each coordinate by its scale. */
    static LinearMap diagonal(double[] scales) {
        return new DiagonalMap(scales);
    }

    /** Stretches along orthonormal directions, and then multiplies each coordinate by its scale. */
    static LinearMap stretched(double[] scales, double[][] directions, double[] stretches) {
        if (directions.length == 0) {
            return diagonal(scales);
        }
        var lowRank = new LowRankMap(scales, directions, stretches);
        return 2 * directions.length < scales.length ? lowRank : DenseMap.of(lowRank, scales.length);
    }

    /** The lower triangular matrix with these columns. */
    static LinearMap lowerTriangular(double[][] columns) {
        DMatrixRMaj inverse = new DMatrixRMaj(Rows.transpose(columns));
        TriangularSolver_DDRM.invertLower(inverse.data, columns.length);
        return new DenseMap(columns, Rows.transpose(inverse.get2DData()));
    }

    /** The shape with the covariance of centred rows; empty if a column is constant or not finite. */
    static Optional<LinearMap> ofSpread(double[][] rows) {
        double[] scales = Arrays.stream(Rows.meanSquares(rows)).map(Math::sqrt).toArray();
        double[][] standardised = diagonal(scales).whitenAll(rows);
        return Spectrum.of(Rows.covariance(standardised))
                .map(correlation -> stretched(scales, correlation.vectors(), correlation.powers(0.5)));
    }

    /** The very map that gave these {@link #parts}. */
    static LinearMap ofParts(double[][][] parts) {
        return switch (parts.length) {
            case 1 -> new DiagonalMap(parts[0][0]);
            case 2 -> new DenseMap(parts[0], parts[1]);
            default -> new LowRankMap(parts[0][0], parts[1], parts[2][0]);
        };
    }

    /** Rough flops for one product with a shape that stretches so many directions. */
    static double flops(int dimension, int rank) {
        return dimension * (1 + Math.min(4.0 * rank, 2.0 * dimension));
    }

    /** Its own arrays, to be saved and not changed. */
    double[][][] parts();

    /** The rough size of one coordinate. */
    double scale(int coordinate);

    /** Writes A·z, a displacement in the target's units. */
    void colour(double[] white, double[] displacement);

    /** Writes A⁻¹·x. */
    void whiten(double[] displacement, double[] white);

    /** Writes Aᵀ·g, the gradient with respect to the white coordinates. */
    void pullBack(double[] gradient, double[] white);

    /** The map that applies {@code inner} first, and then this one. */
    default LinearMap after(LinearMap inner, int dimension) {
        return new DenseMap(
                Rows.product(inner.columns(dimension), columns(dimension)),
                inner.whitenAll(whitenAll(Rows.identity(dimension))));
    }

    /** Whitens each row into a new one. */
    default double[][] whitenAll(double[][] displacements) {
        double[][] white = new double[displacements.length][displacements[0].length];
        for (int i = 0; i < white.length; i++) {
            whiten(displacements[i], white[i]);
        }
        return white;
    }

    /** Pulls each row back into a new one. */
    default double[][] pullBackAll(double[][] gradients) {
        double[][] white = new double[gradients.length][gradients[0].length];
        for (int i = 0; i < white.length; i++) {
            pullBack(gradients[i], white[i]);
        }
        return white;
    }

    /** The columns of A, as rows. */
    default double[][] columns(int dimension) {
        double[][] columns = Rows.identity(dimension);
        for (double[] column : columns) {
            colour(column.clone(), column);
        }
        return columns;
    }
}
