package io.credence.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chi-squared tests against commons-math3's CDFs, with bins far into the tails. Each cries wolf once in 100,000. */
class VariatesTest {
    private static final double FALSE_ALARM = 1e-5;
    private static final int DRAWS = 1_000_000;
    private static final NormalDistribution NORMAL = new NormalDistribution();

    private final Rng rng = Rng.of(1);

    @Test
    void normal() {
        assertFits(rng::nextGaussian, NORMAL::cumulativeProbability, grid(-4.8, 4.8), 20 * DRAWS);
    }

    @Test
    void theZigguratsTailsFollowTheirLaws() {
        double start = 4.038849846109505;
        assertFits(
                () -> Ziggurat.gaussianOverhang(rng, 0, -1),
                x -> NORMAL.cumulativeProbability(x) / NORMAL.cumulativeProbability(-start),
                grid(-6, -4.05),
                DRAWS);
    }

    @Test
    void exponential() {
        assertFits(rng::nextExponential, x -> -Math.expm1(-x), exp(grid(-12, 2.6)), 20 * DRAWS);
    }

    @Test
    void firstDrawsOfNeighbouringStreamsAreIndependent() {
        long[] index = {0};
        assertFits(
                () -> (Rng.of(1, index[0]++).nextGaussian()
                                + Rng.of(1, index[0]++).nextGaussian())
                        / Math.sqrt(2),
                NORMAL::cumulativeProbability,
                grid(-4, 4),
                DRAWS);
        assertFits(
                () -> (Rng.of(++index[0], 1).nextGaussian()
                                + Rng.of(1, index[0]).nextGaussian())
                        / Math.sqrt(2),
                NORMAL::cumulativeProbability,
                grid(-4, 4),
                DRAWS);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.5, 1, 1.01, 2.5, 40, 1e4})
    void gamma(double shape) {
        var exact = new GammaDistribution(null, shape, 1, 1e-300);
        assertFits(
                () -> rng.nextGamma(shape),
                exact::cumulativeProbability,
                scores(exact::inverseCumulativeProbability),
                DRAWS);
    }

    @Test
    void aWrongShapeIsCaught() {
        var exact = new GammaDistribution(2.5, 1);
        assertThat(pValue(
                        () -> rng.nextGamma(2.52),
                        exact::cumulativeProbability,
                        scores(exact::inverseCumulativeProbability),
                        DRAWS))
                .isLessThan(FALSE_ALARM);
    }

    @Test
    void logGamma() {
        var exact = new GammaDistribution(0.7, 1);
        assertFits(() -> rng.nextLogGamma(0.7), x -> exact.cumulativeProbability(Math.exp(x)), grid(-14, 2), DRAWS);
        // Near 0 the CDF is x^shape / Γ(1 + shape), and log Γ(1 + shape) is −0.5772·shape.
        assertFits(() -> rng.nextLogGamma(1e-5), x -> Math.exp(1e-5 * (x + 0.5772)), grid(-8e5, -100), DRAWS);
    }

    @ParameterizedTest
    @CsvSource({"0.001, 0.003", "0.05, 2", "0.5, 0.5", "2, 5"})
    void beta(double a, double b) {
        assertFits(() -> rng.nextBeta(a, b), new BetaDistribution(a, b)::cumulativeProbability, grid(1e-3, 0.9), DRAWS);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 3.5, 9.99, 10, 47.3, 5000})
    void poisson(double rate) {
        assertFits(() -> rng.nextPoisson(rate), new PoissonDistribution(rate));
    }

    @ParameterizedTest
    @CsvSource({"1, 0.3", "19, 0.5", "20, 0.5", "100, 0.87", "1000, 0.999", "2000000000, 1e-9", "5000, 0.3"})
    void binomial(int n, double p) {
        assertFits(() -> rng.nextBinomial(n, p), new BinomialDistribution(n, p));
    }

    @Test
    void hugeParametersReachTheNormalLimit() {
        DoubleUnaryOperator cdf = NORMAL::cumulativeProbability;
        assertFits(() -> (rng.nextPoisson(1e12) - 1e12) / 1e6, cdf, grid(-4, 4), DRAWS);
        assertFits(() -> (rng.nextPoisson(1e16) - 1e16) / 1e8, cdf, grid(-4, 4), DRAWS);
        assertFits(() -> (rng.nextBinomial(2_000_000_000, 0.5) - 1e9) / Math.sqrt(5e8), cdf, grid(-4, 4), DRAWS);
        assertFits(() -> (rng.nextGamma(1e18) - 1e18) / 1e9, cdf, grid(-4, 4), DRAWS);
    }

    @Test
    void categorical() {
        double[] weights = {0, 2, 0, 5, 3, 0};
        double[] cdf = {0, 0.2, 0.2, 0.7};
        assertFits(() -> rng.nextCategorical(weights), k -> cdf[(int) k], new double[] {1, 3}, DRAWS);
        assertThat(IntStream.range(0, 1000).map(i -> rng.nextCategorical(weights)))
                .containsOnly(1, 3, 4);
    }

    private static double[] grid(double from, double to) {
        return IntStream.rangeClosed(0, 60)
                .mapToDouble(i -> from + (to - from) * i / 60)
                .toArray();
    }

    private static double[] exp(double[] values) {
        return DoubleStream.of(values).map(Math::exp).toArray();
    }

    /** The quantiles that lie as far out as the normal's from −4 to 4. */
    private static double[] scores(DoubleUnaryOperator quantile) {
        return DoubleStream.of(grid(-4, 4))
                .map(NORMAL::cumulativeProbability)
                .map(quantile)
                .distinct()
                .toArray();
    }

    private static void assertFits(DoubleSupplier draw, IntegerDistribution exact) {
        double[] edges = DoubleStream.of(scores(exact::inverseCumulativeProbability))
                .filter(k -> exact.cumulativeProbability((int) k) < 1 - 1e-5)
                .toArray();
        assertFits(draw, k -> exact.cumulativeProbability((int) k), edges, DRAWS);
    }

    private static void assertFits(DoubleSupplier draw, DoubleUnaryOperator cdf, double[] edges, int draws) {
        assertThat(pValue(draw, cdf, edges, draws)).isGreaterThan(FALSE_ALARM);
    }

    /** Each bin includes its upper edge. */
    private static double pValue(DoubleSupplier draw, DoubleUnaryOperator cdf, double[] edges, int draws) {
        long[] counts = new long[edges.length + 1];
        for (int i = 0; i < draws; i++) {
            int found = Arrays.binarySearch(edges, draw.getAsDouble());
            counts[found >= 0 ? found : -found - 1]++;
        }
        double[] masses = new double[counts.length];
        double below = 0;
        for (int i = 0; i < masses.length; i++) {
            double upTo = i < edges.length ? cdf.applyAsDouble(edges[i]) : 1;
            masses[i] = upTo - below;
            below = upTo;
        }
        return new ChiSquareTest().chiSquareTest(masses, counts);
    }
}
