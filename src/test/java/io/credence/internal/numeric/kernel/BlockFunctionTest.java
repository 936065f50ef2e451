package io.credence.internal.numeric.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The references are StrictMath, Commons Numbers, and scalar functions that are themselves held to mpmath. */
class BlockFunctionTest {
    private static final double ULP = Math.ulp(1.0);

    /** Rounding x² moves a normal tail by about x² ulp, in the reference too. */
    enum Function {
        EXPM1(ElementaryBlocks.EXPM1, StrictMath::expm1, (x, y) -> 4 * Math.ulp(y)),
        TANH(ElementaryBlocks.TANH, StrictMath::tanh, (x, y) -> 4 * Math.ulp(y)),
        SIN(ElementaryBlocks.SIN, StrictMath::sin, (x, y) -> 4 * Math.ulp(y)),
        COS(ElementaryBlocks.COS, StrictMath::cos, (x, y) -> 4 * Math.ulp(y)),
        LOG1M_EXP(ElementaryBlocks.LOG1M_EXP, Logs::log1mExp, (x, y) -> 4 * Math.ulp(y)),
        LOG_GAMMA(
                GammaFunctionBlocks.LOG_GAMMA,
                x -> x > 1e-300 && x < 1e300 ? LogGamma.value(x) : Gammas.logGamma(x),
                (x, y) -> 1e-14 + 8 * Math.ulp(y)),
        DIGAMMA(GammaFunctionBlocks.DIGAMMA, Gammas::digamma, (x, y) -> 3e-15 + 8 * Math.ulp(y)),
        NORMAL_CDF(NormalBlocks.CDF, Normals::cdf, (x, y) -> (8 + 2 * x * x) * ULP * y),
        LOG_NORMAL_CDF(NormalBlocks.LOG_CDF, Normals::logCdf, (x, y) -> (x > 0 ? 8 + 2 * x * x : 8) * ULP * -y);

        private final BlockFunction block;
        private final DoubleUnaryOperator reference;
        private final DoubleBinaryOperator tolerance;

        Function(BlockFunction block, DoubleUnaryOperator reference, DoubleBinaryOperator tolerance) {
            this.block = block;
            this.reference = reference;
            this.tolerance = tolerance;
        }

        void check(double[] x) {
            double[] out = apply(block, x.length, x);
            for (int i = 0; i < x.length; i++) {
                double expected = reference.applyAsDouble(x[i]);
                assertNear(out[i], expected, tolerance.applyAsDouble(x[i], expected), this, x[i]);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void isAccurateAtEveryMagnitude(Function function) {
        SplittableRandom random = new SplittableRandom(1);
        function.check(random.doubles(30_000, -4, 4).toArray());
        function.check(random.doubles(5_000, -45, 45).toArray());
        function.check(random.doubles(5_000, -750, 750).toArray());
        function.check(magnitudes(random, 5_000, 60));
        function.check(random.ints(3_000, -70_000, 70_000)
                .mapToDouble(k -> k * Math.PI / 2)
                .toArray());
        function.check(random.longs(5_000).mapToDouble(Double::longBitsToDouble).toArray());
        function.check(BlockKernelsTest.EDGES);
    }

    @Test
    void boundedFunctionsStayInBounds() {
        double[] peaks = new SplittableRandom(2)
                .doubles(20_000, Math.PI / 2 - 1e-7, Math.PI / 2 + 1e-7)
                .toArray();
        double[] wide = new SplittableRandom(3).doubles(20_000, -37, 37).toArray();
        assertThat(DoubleStream.of(apply(ElementaryBlocks.SIN, peaks.length, peaks))
                        .max())
                .hasValue(1);
        assertThat(DoubleStream.of(apply(ElementaryBlocks.TANH, wide.length, wide))
                        .map(Math::abs)
                        .max())
                .hasValue(1);
        assertThat(DoubleStream.of(apply(NormalBlocks.CDF, wide.length, wide)).max())
                .hasValue(1);
    }

    @Test
    void emptyProductsHaveALogOfExactlyZero() {
        double[] positive = magnitudes(new SplittableRandom(4), 100, 30);
        for (double x : new double[] {1, 2}) {
            assertThat(DoubleStream.of(apply(GammaFunctionBlocks.LOG_GAMMA, 100, new double[] {x})))
                    .allMatch(y -> y == 0);
        }
        assertThat(DoubleStream.of(apply(GammaFunctionBlocks.LOG_RISING, 100, positive, new double[] {0})))
                .allMatch(y -> y == 0);
    }

    @Test
    void functionsOfTwoArgumentsCancelNothingWhenOneIsHuge() {
        SplittableRandom random = new SplittableRandom(5);
        for (double spread : new double[] {2, 10, 60}) {
            double[] a = magnitudes(random, 10_000, spread);
            double[] b = magnitudes(random, 10_000, spread);
            double[] rising = apply(GammaFunctionBlocks.LOG_RISING, a.length, a, b);
            double[] beta = apply(GammaFunctionBlocks.LOG_BETA, a.length, a, b);
            double[] rise = apply(GammaFunctionBlocks.DIGAMMA_RISE, a.length, a, b);
            for (int i = 0; i < a.length; i++) {
                double slope = Gammas.digammaRise(a[i], b[i]);
                assertNear(rise[i], slope, 3e-14 * (1 / a[i] + slope), a[i], b[i]);
                double expected = Gammas.logRising(a[i], b[i]);
                assertNear(rising[i], expected, 3e-14 * (1 + Math.abs(expected)), a[i], b[i]);
                expected = LogBeta.value(a[i], b[i]);
                assertNear(beta[i], expected, 3e-14 * (1 + Math.abs(expected)), a[i], b[i]);
            }
        }
    }

    @Test
    void aRepeatedArgumentMayLieOnAnEdge() {
        double[] edges = BlockKernelsTest.EDGES;
        for (double edge : edges) {
            double[] rising = apply(GammaFunctionBlocks.LOG_RISING, edges.length, new double[] {edge}, edges);
            double[] beta = apply(GammaFunctionBlocks.LOG_BETA, edges.length, edges, new double[] {edge});
            for (int i = 0; i < edges.length; i++) {
                double expected = Gammas.logRising(edge, edges[i]);
                assertNear(rising[i], expected, 3e-14 * (1 + Math.abs(expected)), edge, edges[i]);
                expected = Gammas.logBeta(edges[i], edge);
                assertNear(beta[i], expected, 3e-14 * (1 + Math.abs(expected)), edges[i], edge);
            }
        }
    }

    private static double[] magnitudes(SplittableRandom random, int n, double logSpread) {
        return random.doubles(n, -logSpread, logSpread).map(Math::exp).toArray();
    }

    private static double[] apply(BlockFunction function, int length, double[]... inputs) {
        double[] out = new double[length];
        function.bind(out, inputs).run();
        return out;
    }

    private static void assertNear(double actual, double expected, double tolerance, Object... where) {
        if (actual != expected && !(Double.isFinite(expected) && Math.abs(actual - expected) <= tolerance)) {
            assertThat((Object) actual).as("at %s, %s", where).isEqualTo(expected);
        }
    }
}
