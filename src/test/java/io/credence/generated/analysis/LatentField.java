package io.credence.generated.analysis;

import io.credence.generated.soak.Dice;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/** The elements of all the terms, end to end: one normal vector, which the predictor is linear in. */
final class LatentField {
    /** The weights of a row that are not 0, by increasing place. */
    record Reading(int[] places, double[] weights) {
        double of(double[] field) {
            double sum = 0;
            for (int k = 0; k < places.length; k++) {
                sum += weights[k] * field[places[k]];
            }
            return sum;
        }
    }

    /** A normal vector, by the lower Cholesky factor of its precision. */
    record Gaussian(DMatrixRMaj root) {
        /** Overwrites the matrix. Throws {@link ArithmeticException} if rounding has left it without a factor. */
        static Gaussian withPrecision(DMatrixRMaj precision) {
            if (!new CholeskyDecompositionInner_DDRM(true).decompose(precision)) {
                throw new ArithmeticException("The matrix is not positive definite.");
            }
            return new Gaussian(precision);
        }

        /** Half the log determinant of the precision. */
        double logHeight() {
            return IntStream.range(0, root.numRows)
                    .mapToDouble(i -> Math.log(root.get(i, i)))
                    .sum();
        }

        /** A draw about 0, from standard normals. */
        double[] coloured(double[] noise) {
            double[] draw = noise.clone();
            TriangularSolver_DDRM.solveTranL(root.data, draw, draw.length);
            return draw;
        }

        double[] timesCovariance(double[] vector) {
            double[] half = vector.clone();
            TriangularSolver_DDRM.solveL(root.data, half, half.length);
            return coloured(half);
        }
    }

    /** @param logHeight half the log determinant of the precision */
    record Prior(DMatrixRMaj precision, double logHeight) {
        double logDensity(double[] field) {
            double squares = 0;
            for (int i = 0; i < field.length; i++) {
                double sum = field[i] * precision.unsafe_get(i, i) / 2;
                for (int j = 0; j < i; j++) {
                    sum += precision.unsafe_get(i, j) * field[j];
                }
                squares += field[i] * sum;
            }
            return logHeight - squares;
        }

        double[] draw(Rng rng) {
            return Gaussian.withPrecision(precision.copy())
                    .coloured(Dice.rows(precision.numRows, i -> rng.nextGaussian()));
        }
    }

    private final List<Term> terms;
    private final int[] starts;

    LatentField(List<Term> terms, Row any) {
        this.terms = terms;
        this.starts = new int[terms.size() + 1];
        for (int k = 0; k < terms.size(); k++) {
            starts[k + 1] = starts[k]
                    + terms.get(k).copies().count() * terms.get(k).weights().apply(any).length;
        }
    }

    int size() {
        return starts[terms.size()];
    }

    /** The places of the elements that a fit names. */
    Map<String, Integer> names() {
        Map<String, Integer> names = new TreeMap<>();
        for (int k = 0; k < terms.size(); k++) {
            int start = starts[k];
            terms.get(k).names().forEach((name, place) -> names.put(name, start + place));
        }
        return names;
    }

    Reading reading(Row row) {
        double[] all = new double[size()];
        for (int k = 0; k < terms.size(); k++) {
            double[] own = terms.get(k).weights().apply(row);
            System.arraycopy(
                    own, 0, all, starts[k] + terms.get(k).copies().of().applyAsInt(row) * own.length, own.length);
        }
        int[] places = IntStream.range(0, all.length).filter(i -> all[i] != 0).toArray();
        return new Reading(places, Dice.rows(places.length, k -> all[places[k]]));
    }

    /** {@code scales} starts with the values of each term's in turn. */
    Prior prior(double[] scales, Extent extent) {
        DMatrixRMaj precision = new DMatrixRMaj(size(), size());
        double logHeight = 0;
        int next = 0;
        for (int k = 0; k < terms.size(); k++) {
            Term term = terms.get(k);
            double[] own = Arrays.copyOfRange(scales, next, next + term.scales().size());
            next += own.length;
            Gaussian inverse =
                    Gaussian.withPrecision(term.covariance().given(own, extent).copy());
            logHeight -= term.copies().count() * inverse.logHeight();
            int size = inverse.root().numRows;
            TriangularSolver_DDRM.invertLower(inverse.root().data, size);
            DMatrixRMaj block = CommonOps_DDRM.multTransA(inverse.root(), inverse.root(), null);
            for (int at = starts[k]; at < starts[k + 1]; at += size) {
                CommonOps_DDRM.insert(block, precision, at, at);
            }
        }
        return new Prior(precision, logHeight);
    }
}
