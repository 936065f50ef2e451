package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.BitSet;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.factory.LinearSolverFactory_DDRM;
import org.ejml.interfaces.linsol.LinearSolverDense;

/**
 * Weighted least squares with an intercept, for several targets on the same inputs, which may be constant or collinear.
 */
public final class LinearModel {
    private static final double RIDGE = 1e-8;

    /**
     * @param sd that of the target
     * @param predictionError the error to expect on new points, by generalised cross-validation
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    public record Fit(double[] slopes, double sd, double predictionError) {
        /** The prediction error, kept above 0 for an exact fit so that it can divide. */
        public double unit() {
            return Math.max(predictionError, 1e-6 * sd);
        }
    }

    private final double[][] inputs;
    private final double[] weights;
    private final double[] means;
    private final BitSet constant = new BitSet();
    private final int size;
    private final double freedom;
    private final LinearSolverDense<DMatrixRMaj> solver;

    /** On all the columns, with equal weights. */
    public static LinearModel on(double[][] inputs) {
        return new LinearModel(inputs, inputs[0].length, Weights.equal(inputs.length));
    }

    /** Uses the first {@code size} columns of the inputs. The weights sum to 1. */
    public LinearModel(double[][] inputs, int size, double[] weights) {
        this.inputs = inputs;
        this.weights = weights;
        this.means = Cloud.mean(inputs, weights);
        this.size = size;
        DMatrixRMaj covariance = Cloud.covariance(inputs, weights, means, size);
        for (int j = 0; j < size; j++) {
            double variance = covariance.get(j, j);
            covariance.set(j, j, variance > 0 ? variance * (1 + RIDGE) : 1);
            constant.set(j, variance == 0);
        }
        this.freedom = Math.max(0, 1 - (size - constant.cardinality() + 1) / Weights.effectiveSize(weights));
        this.solver = LinearSolverFactory_DDRM.chol(size);
        if (MatrixFeatures_DDRM.hasUncountable(covariance) || !solver.setA(covariance)) {
            throw new IllegalArgumentException(
                    "Some summaries are too large for a regression. Put them on a log scale.");
        }
    }

    /**
     * The standard error of a fit's change over this step in the inputs, in units of its residuals. It is infinite for
     * a step in an input that never varied.
     */
    public double errorOfChange(double[] step) {
        if (freedom == 0 || constant.stream().anyMatch(j -> step[j] != 0)) {
            return Double.POSITIVE_INFINITY;
        }
        DMatrixRMaj solved = new DMatrixRMaj(size, 1);
        solver.solve(new DMatrixRMaj(step), solved);
        return Math.sqrt(Reductions.dot(solved.data, step) / Weights.effectiveSize(weights));
    }

    public Fit fit(double[] target) {
        double mean = Reductions.dot(target, weights);
        DMatrixRMaj products = new DMatrixRMaj(size, 1);
        double variance = 0;
        for (int i = 0; i < target.length; i++) {
            double deviation = target[i] - mean;
            variance += weights[i] * deviation * deviation;
            for (int j = 0; j < size; j++) {
                products.data[j] += weights[i] * deviation * (inputs[i][j] - means[j]);
            }
        }
        DMatrixRMaj slopes = new DMatrixRMaj(size, 1);
        solver.solve(products.copy(), slopes);
        double residual = Math.max(0, variance - Reductions.dot(slopes.data, products.data));
        return new Fit(
                slopes.data,
                Math.sqrt(variance),
                freedom > 0 ? Math.sqrt(residual) / freedom : Double.POSITIVE_INFINITY);
    }
}
