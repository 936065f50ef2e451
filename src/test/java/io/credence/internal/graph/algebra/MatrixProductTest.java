package io.credence.internal.graph.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixProductTest {
    /** Short rows and long ones have kernels of their own. */
    @ParameterizedTest
    @ValueSource(ints = {3, 32, 45})
    void matricesMultiplyAsInCommonsMath(int width) {
        Rng rng = Rng.of(width);
        double[][] left = new double[5][7];
        double[][] right = new double[7][width];
        Stream.of(left, right).flatMap(Arrays::stream).forEach(rng::fillGaussian);
        double[][] expected = MatrixUtils.createRealMatrix(left)
                .multiply(MatrixUtils.createRealMatrix(right))
                .getData();
        assertThat(MatrixProduct.of(matrix(left), matrix(right)).values())
                .containsExactly(matrix(expected).values(), within(1e-12));
    }

    private static Node matrix(double[][] rows) {
        return Constant.of(
                Shape.matrix(rows.length, rows[0].length),
                Arrays.stream(rows).flatMapToDouble(Arrays::stream).toArray());
    }
}
