package io.credence.internal.numeric.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlockKernelsTest {
    static final double[] EDGES = DoubleStream.of(
                    0,
                    Double.MIN_VALUE,
                    1e-310,
                    Double.MIN_NORMAL,
                    1e-17,
                    0x1p-128,
                    0.5,
                    Math.nextDown(1.0),
                    1,
                    2,
                    37,
                    708,
                    709.78,
                    709.79,
                    745.1,
                    745.2,
                    0x1p128,
                    Double.MAX_VALUE,
                    Double.POSITIVE_INFINITY,
                    Double.NaN)
            .flatMap(x -> DoubleStream.of(x, -x))
            .toArray();

    interface Block {
        void apply(double[] x, double[] out, int n);
    }

    /** Each tolerance allows for the error of the reference too. */
    enum Kernel {
        EXP(Exponentials::exp, StrictMath::exp, 2),
        LOG(Logarithms::log, StrictMath::log, 2),
        LOG1P(Logarithms::log1p, StrictMath::log1p, 2),
        SOFTPLUS(Logistics::softplus, x -> x > 40 ? x : StrictMath.log1p(StrictMath.exp(x)), 4),
        INV_LOGIT(Logistics::invLogit, x -> x < -40 ? StrictMath.exp(x) : 1 / (1 + StrictMath.exp(-x)), 4);

        private final Block block;
        private final DoubleUnaryOperator reference;
        private final int ulps;

        Kernel(Block block, DoubleUnaryOperator reference, int ulps) {
            this.block = block;
            this.reference = reference;
            this.ulps = ulps;
        }

        void check(double... x) {
            double[] out = new double[x.length];
            block.apply(x, out, x.length);
            for (int i = 0; i < x.length; i++) {
                double expected = reference.applyAsDouble(x[i]);
                boolean exact = expected == 0 || !Double.isFinite(expected);
                if (exact || !(Math.abs(out[i] - expected) <= ulps * Math.ulp(expected))) {
                    assertThat((Object) out[i]).as("%s(%s)", this, x[i]).isEqualTo(expected);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void isAccurateAtEveryMagnitude(Kernel kernel) {
        SplittableRandom random = new SplittableRandom(1);
        kernel.check(random.doubles(100_000, -3, 3).toArray());
        kernel.check(random.doubles(20_000, -750, 750).toArray());
        kernel.check(random.doubles(20_000, 1 - 1e-6, 1 + 1e-6).toArray());
        kernel.check(random.longs(20_000).mapToDouble(Double::longBitsToDouble).toArray());
    }

    @ParameterizedTest
    @EnumSource
    void treatsEdgesAsMathDoesInLongAndShortArrays(Kernel kernel) {
        kernel.check(EDGES);
        for (double edge : EDGES) {
            kernel.check(edge);
        }
    }

    @ParameterizedTest
    @EnumSource
    void writesOnlyTheFirstElements(Kernel kernel) {
        double[] x = filled(100, 0.5);
        for (int n = 0; n < x.length; n++) {
            double[] out = filled(100, -7);
            kernel.block.apply(x, out, n);
            assertThat(Arrays.copyOfRange(out, n, out.length)).containsOnly(-7);
        }
        assertThat(x).containsOnly(0.5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8, 999, 1_000, 1_003, 100_000})
    void sumsAgreeWithTermByTermSums(int n) {
        for (double spread : new double[] {0.01, 5, 88, 700}) {
            double[] x = new SplittableRandom(n).doubles(n + 3, -spread, spread).toArray();
            double[] positive = Arrays.stream(x).map(Math::exp).toArray();
            double rounding = 1e-15 * n * (1 + spread);
            assertThat(Logarithms.sumOfLogs(positive, n)).isCloseTo(sum(Kernel.LOG, positive, n), within(rounding));
            assertThat(sumOfSoftplus(x, n)).isCloseTo(sum(Kernel.SOFTPLUS, x, n), within(rounding));
        }
    }

    @Test
    void sumsSurviveThousandsOfEqualExtremes() {
        for (double edge : EDGES) {
            double[] x = filled(5_001, edge);
            assertSameSum(Logarithms.sumOfLogs(x, x.length), x.length * StrictMath.log(edge));
            if (Math.abs(edge) < 709 || !Double.isFinite(edge)) {
                assertSameSum(sumOfSoftplus(x, x.length), x.length * Kernel.SOFTPLUS.reference.applyAsDouble(edge));
            }
        }
    }

    @Test
    void oneBadElementDecidesASumOfLogs() {
        assertThat(Logarithms.sumOfLogs(new double[] {2, 3, 0, 4, 5}, 5)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(Logarithms.sumOfLogs(new double[] {2, -3, -1, 4, 5}, 5)).isNaN();
        assertThat(Logarithms.sumOfLogs(new double[] {1e-200, 1e-200, 1e200, 1e200}, 4))
                .isCloseTo(0, within(1e-12));
    }

    @Test
    void theScratchOfASumOfSoftplusGivesItsGradient() {
        double[] scratch = new double[EDGES.length];
        double[] expected = new double[EDGES.length];
        double[] decay = new double[EDGES.length];
        Exponentials.expOfMinusAbs(EDGES, decay, EDGES.length);
        Logistics.invLogitGiven(EDGES, decay, scratch);
        Logistics.invLogit(EDGES, expected, EDGES.length);
        assertThat(scratch).isEqualTo(expected);
    }

    private static void assertSameSum(double actual, double expected) {
        if (Double.isFinite(expected)) {
            assertThat(actual).isCloseTo(expected, withinPercentage(1e-10));
        } else {
            assertThat((Object) actual).isEqualTo(expected);
        }
    }

    private static double sumOfSoftplus(double[] x, int n) {
        double[] decay = new double[n];
        Exponentials.expOfMinusAbs(x, decay, n);
        return Logistics.sumOfSoftplus(Arrays.copyOf(x, n), decay);
    }

    private static double sum(Kernel kernel, double[] x, int n) {
        return Arrays.stream(x, 0, n).map(kernel.reference).sum();
    }

    private static double[] filled(int length, double value) {
        double[] array = new double[length];
        Arrays.fill(array, value);
        return array;
    }
}
