package io.credence.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Long arrays take kernels without branches, which must treat awkward numbers as the scalar code does. */
class LongArraysTest {
    private static final double[] FINITE = {
        0, -0.0, Double.MIN_VALUE, -1e-310, 1, Math.nextUp(1.0), 3, 5, -7.5, 1e308, -1e308
    };
    private static final double[] ANY = {0, 1, -2, 4, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};
    private static final int LENGTH = 1_100;

    @ParameterizedTest
    @EnumSource
    void functionsOfTwoArgumentsAgreeWithTheirScalarForms(Binary function) {
        for (double[] values : List.of(FINITE, ANY)) {
            check(function, cycle(values, 1), cycle(values, values.length));
            for (double value : values) {
                check(function, cycle(values, 1), new double[] {value});
                check(function, new double[] {value}, cycle(values, 1));
            }
        }
    }

    @Test
    void whereTakesAnyConditionButZeroAsTrue() {
        for (double[] values : List.of(FINITE, ANY)) {
            double[] condition = cycle(values, 1);
            double[] then = cycle(values, values.length);
            assertThat(run(Where.WHERE, condition, then, new double[] {9}))
                    .isEqualTo(IntStream.range(0, LENGTH)
                            .mapToDouble(i -> condition[i] == 0 ? 9 : then[i])
                            .toArray());
        }
    }

    private static void check(Binary function, double[] a, double[] b) {
        double[] out = run(function, a, b);
        for (int i = 0; i < LENGTH; i++) {
            double expected = function.at(a[i % a.length], b[i % b.length]);
            if (out[i] != expected
                    && !(Double.isFinite(expected) && Math.abs(out[i] - expected) <= 4 * Math.ulp(expected))) {
                assertThat((Object) out[i])
                        .as("%s, %s", a[i % a.length], b[i % b.length])
                        .isEqualTo(expected);
            }
        }
    }

    private static double[] run(Op op, double[]... inputs) {
        List<Node> nodes = Arrays.stream(inputs)
                .map(input -> Variable.placeholder("x", input.length == 1 ? Shape.SCALAR : Shape.vector(LENGTH)))
                .toList();
        Map<Node, double[]> given = new IdentityHashMap<>();
        IntStream.range(0, inputs.length).forEach(k -> given.put(nodes.get(k), inputs[k]));
        return Evaluator.value(op.apply(nodes), given);
    }

    private static double[] cycle(double[] values, int repeats) {
        return IntStream.range(0, LENGTH)
                .mapToDouble(i -> values[i / repeats % values.length])
                .toArray();
    }
}
