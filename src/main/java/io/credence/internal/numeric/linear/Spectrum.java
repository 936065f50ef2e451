package io.credence.internal.numeric.linear;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.SymmetricQRAlgorithmDecomposition_DDRM;

/** The eigenvalues of a symmetric matrix, in no order, and a unit eigenvector for each. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Spectrum(double[] values, double[][] vectors) {
    /** Decomposes a symmetric matrix; empty if it is not finite or the iteration fails. */
    public static Optional<Spectrum> of(double[][] symmetric) {
        var matrix = new DMatrixRMaj(symmetric);
        var decomposition = new SymmetricQRAlgorithmDecomposition_DDRM(true);
        if (!Rows.isFinite(matrix.data) || !decomposition.decompose(matrix)) {
            return Optional.empty();
        }
        double[] values = new double[symmetric.length];
        double[][] vectors = new double[symmetric.length][];
        for (int j = 0; j < values.length; j++) {
            values[j] = decomposition.getEigenvalue(j).real;
            vectors[j] = decomposition.getEigenVector(j).data;
        }
        return Optional.of(new Spectrum(values, vectors));
    }

    /** A power of each eigenvalue's magnitude. One that is lost in rounding counts as the least that would not be. */
    public double[] powers(double power) {
        double floor = Double.MIN_NORMAL;
        for (double value : values) {
            floor = Math.max(floor, 1e-15 * Math.abs(value));
        }
        double[] powers = new double[values.length];
        for (int j = 0; j < powers.length; j++) {
            powers[j] = Math.pow(Math.max(floor, Math.abs(values[j])), power);
        }
        return powers;
    }

    /** The eigenvectors, each times its element of {@link #powers}. */
    public double[][] axes(double power) {
        double[] lengths = powers(power);
        double[][] axes = new double[values.length][];
        for (int j = 0; j < axes.length; j++) {
            axes[j] = Rows.scaled(lengths[j], vectors[j]);
        }
        return axes;
    }
}
