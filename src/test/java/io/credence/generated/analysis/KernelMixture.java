package io.credence.generated.analysis;

import io.credence.generated.analysis.LatentField.Gaussian;
import io.credence.generated.soak.Dice;
import io.credence.random.Rng;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.Covariance;
import org.apache.commons.math3.util.MathArrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A proposal like some earlier draws: Student t kernels on a sample of them, of which some are wide. */
final class KernelMixture {
    private static final int KERNELS = 100;
    private static final double DF = 6;

    private final List<double[]> centres;
    private final Gaussian shape;

    KernelMixture(List<double[]> draws) {
        this.centres = IntStream.range(0, KERNELS)
                .mapToObj(k -> draws.get(k * draws.size() / KERNELS))
                .toList();
        DMatrixRMaj precision = new DMatrixRMaj(new Covariance(draws.toArray(double[][]::new))
                .getCovarianceMatrix()
                .getData());
        CommonOps_DDRM.invert(precision);
        this.shape = Gaussian.withPrecision(precision);
    }

    private static double width(int kernel) {
        return kernel % 10 == 0 ? 1.2 : 0.45;
    }

    double[] draw(Rng rng) {
        int kernel = rng.nextInt(KERNELS);
        double width = width(kernel) / Math.sqrt(2 * rng.nextGamma(DF / 2) / DF);
        double[] centre = centres.get(kernel);
        return MathArrays.ebeAdd(centre, shape.coloured(Dice.rows(centre.length, i -> width * rng.nextGaussian())));
    }

    double logDensity(double[] point) {
        double sum = 0;
        for (int kernel = 0; kernel < KERNELS; kernel++) {
            double[] centre = centres.get(kernel);
            double squares = 0;
            for (int j = 0; j < point.length; j++) {
                double white = 0;
                for (int i = j; i < point.length; i++) {
                    white += shape.root().get(i, j) * (point[i] - centre[i]);
                }
                squares += white * white;
            }
            double width = width(kernel);
            sum += Math.pow(width, -point.length)
                    * Math.pow(1 + squares / (width * width * DF), -(DF + point.length) / 2);
        }
        return Math.log(sum);
    }
}
