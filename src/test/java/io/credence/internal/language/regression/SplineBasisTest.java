package io.credence.internal.language.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.graph.Data;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SplineBasisTest {
    private static final int CURVES = 6;

    /** Unevenly spaced, from 1 to 50. */
    private final double[] x =
            IntStream.range(0, 50).mapToDouble(i -> 1 + i * i / 49.0).toArray();

    private final SplineBasis basis =
            SplineBasis.unpacked(SplineBasis.fittedTo(x, CURVES + 2).packed());

    private double[][] curvesAt(double[] places) {
        return Rows.transpose(Data.rows(Shape.matrix(places.length, CURVES), basis.curvesAt(places)));
    }

    @Test
    void theCurvesHoldNoLineAndHaveUnitSizeTogether() {
        double squares = 0;
        for (double[] curve : curvesAt(x)) {
            assertThat(Reductions.sum(curve)).isCloseTo(0, within(1e-9));
            assertThat(Reductions.dot(curve, x)).isCloseTo(0, within(1e-9));
            squares += Reductions.dot(curve, curve) / x.length;
        }
        assertThat(squares).isCloseTo(1, within(1e-9));
    }

    @Test
    void theWeightsSquaresMeasureRoughness() {
        double[][] curves = curvesAt(
                IntStream.range(0, 6000).mapToDouble(i -> i / 100.0 - 5).toArray());
        double[][] bends = new double[CURVES][];
        for (int j = 0; j < CURVES; j++) {
            double[] f = curves[j];
            bends[j] = IntStream.range(1, f.length - 1)
                    .mapToDouble(i -> f[i - 1] - 2 * f[i] + f[i + 1])
                    .toArray();
        }
        double unit = Reductions.dot(bends[0], bends[0]);
        for (int j = 0; j < CURVES; j++) {
            for (int k = 0; k < CURVES; k++) {
                assertThat(Reductions.dot(bends[j], bends[k]) / unit).isCloseTo(j == k ? 1 : 0, within(1e-3));
            }
        }
    }
}
