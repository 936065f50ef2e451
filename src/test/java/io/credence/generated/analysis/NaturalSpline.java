package io.credence.generated.analysis;

import io.credence.generated.soak.Dice;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * A basis for {@code s(z)}, by another route than the library's. A natural spline is Σ δⱼ|z − knotⱼ|³ with δ orthogonal
 * to every line, and its roughness is a multiple of Σ δᵢδⱼ|knotᵢ − knotⱼ|³.
 */
final class NaturalSpline {
    private final double mean;
    private final double sd;
    private final double[] knots;

    /** A column of δ for each curve. They are independent and equally rough. */
    private final RealMatrix curves;

    /** The intercept and slope of each over the fitted values. */
    private final RealMatrix lines;

    private final double size;

    NaturalSpline(double[] fitted, int mostKnots) {
        this.mean = StatUtils.mean(fitted);
        this.sd = Math.sqrt(StatUtils.populationVariance(fitted));
        double[] values =
                Arrays.stream(fitted).map(z -> (z - mean) / sd).sorted().toArray();
        int count = Math.min(mostKnots, values.length);
        this.knots = Dice.rows(count, j -> values[j * (values.length - 1) / (count - 1)]);
        RealMatrix bends = MatrixUtils.createRealMatrix(IntStream.range(1, count - 1)
                        .mapToObj(this::secondDifference)
                        .toArray(double[][]::new))
                .transpose();
        this.curves = bends.multiply(
                whitening(bends.transpose().multiply(cubes(knots)).multiply(bends)));
        RealMatrix raw = cubes(values).multiply(curves);
        RealMatrix straight = MatrixUtils.createRealMatrix(
                Arrays.stream(values).mapToObj(u -> new double[] {1, u}).toArray(double[][]::new));
        this.lines = straight.transpose().multiply(raw).scalarMultiply(1.0 / values.length);
        this.size = raw.subtract(straight.multiply(lines)).getFrobeniusNorm() / Math.sqrt(values.length);
    }

    private double[] secondDifference(int j) {
        double[] weights = new double[knots.length];
        weights[j - 1] = 1 / (knots[j] - knots[j - 1]);
        weights[j + 1] = 1 / (knots[j + 1] - knots[j]);
        weights[j] = -weights[j - 1] - weights[j + 1];
        return weights;
    }

    private static RealMatrix whitening(RealMatrix roughness) {
        DMatrixRMaj root = new DMatrixRMaj(roughness.getData());
        new CholeskyDecompositionInner_DDRM(false).decompose(root);
        CommonOps_DDRM.invert(root);
        return MatrixUtils.createRealMatrix(root.get2DData());
    }

    private RealMatrix cubes(double... values) {
        return MatrixUtils.createRealMatrix(Arrays.stream(values)
                .mapToObj(u -> Dice.rows(knots.length, j -> Math.pow(Math.abs(u - knots[j]), 3)))
                .toArray(double[][]::new));
    }

    int size() {
        return knots.length - 1;
    }

    /** The standardised value, and then the curves. Those are free of lines, and their mean squares add up to 1. */
    double[] at(double z) {
        double u = (z - mean) / sd;
        double[] raw = cubes(u).multiply(curves).getRow(0);
        double[] line = lines.preMultiply(new double[] {1, u});
        return DoubleStream.concat(
                        DoubleStream.of(u), IntStream.range(0, raw.length).mapToDouble(j -> (raw[j] - line[j]) / size))
                .toArray();
    }
}
