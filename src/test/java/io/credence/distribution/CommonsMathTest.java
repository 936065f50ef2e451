package io.credence.distribution;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.from;
import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.*;

import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.*;
import org.apache.commons.math3.random.EmpiricalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every distribution that commons-math3 ships, at the edges where its own methods throw or give NaN. */
class CommonsMathTest {
    private static final double[] EDGES = {-1e308, -3e9, -1, 0, Double.MIN_VALUE, 1e-300, 1, 2, 3e9, 1e100, 1e308};

    static Stream<Distribution> all() {
        return Stream.concat(
                Stream.of(
                                new BetaDistribution(0.5, 0.5),
                                new CauchyDistribution(),
                                new ChiSquaredDistribution(1),
                                new ExponentialDistribution(2),
                                new FDistribution(1, 4),
                                new GammaDistribution(0.1, 2),
                                new GumbelDistribution(0, 1),
                                new LaplaceDistribution(0, 1),
                                new LevyDistribution(0, 1),
                                new LogisticDistribution(0, 1),
                                new LogNormalDistribution(),
                                new NakagamiDistribution(2, 1),
                                new NormalDistribution(),
                                new ParetoDistribution(),
                                new TDistribution(2),
                                new TriangularDistribution(0, 0, 1),
                                new UniformRealDistribution(),
                                new WeibullDistribution(0.5, 1))
                        .map(one -> from((RealDistribution) one)),
                Stream.of(
                                new BinomialDistribution(5, 0.3),
                                new EnumeratedIntegerDistribution(new int[] {-1, 2, 2}),
                                new GeometricDistribution(0.3),
                                new HypergeometricDistribution(20, 8, 5),
                                new PascalDistribution(3, 0.4),
                                new PoissonDistribution(3),
                                new UniformIntegerDistribution(-1, 4),
                                new ZipfDistribution(10, 1))
                        .map(one -> from((IntegerDistribution) one)));
    }

    @ParameterizedTest
    @MethodSource("all")
    void hasADensityAndARisingCdfEverywhereAndDrawsFromIt(Distribution adapted) {
        assertThat(Arrays.stream(EDGES).map(adapted::logDensity).toArray())
                .as("%s", adapted)
                .doesNotContain(Double.NaN);
        assertThat(Arrays.stream(EDGES).map(adapted::cdf).toArray())
                .as("%s", adapted)
                .doesNotContain(Double.NaN)
                .isSorted();
        double cut = adapted.quantile(0.4);
        double share =
                Arrays.stream(adapted.sample(400, 1)).filter(x -> x <= cut).count() / 400.0;
        assertThat(share).as("%s", adapted).isCloseTo(adapted.cdf(cut), within(4.5 * 0.5 / 20));
    }

    private static EmpiricalDistribution empirical(int bins, double... values) {
        var empirical = new EmpiricalDistribution(bins);
        empirical.load(values);
        return empirical;
    }

    @Test
    void anEmpiricalDistributionWithEmptyBinsFollowsItsData() {
        for (double centre : new double[] {10, 0, -10}) {
            double[] data = normal(centre, 1).sample(2_000, 1);
            Arrays.sort(data);
            Distribution adapted = from(empirical(1_000, data));
            double bin = (data[1_999] - data[0]) / 1_000;
            double[] draws = adapted.sample(4_000, 1);
            for (int rank : new int[] {3, 20, 100, 1_000, 1_900, 1_997}) {
                double p = (rank + 0.5) / 2_000;
                double cut = adapted.quantile(p);
                assertThat(cut).isCloseTo(data[rank], within(bin));
                assertThat(Arrays.stream(draws).filter(x -> x <= cut).count() / 4_000.0)
                        .isCloseTo(adapted.cdf(cut), within(4.5 * Math.sqrt(p * (1 - p) / 4_000)));
            }
            assertThat(adapted.cdf((data[0] + data[1]) / 2)).isCloseTo(1 / 2_000.0, within(1e-12));
        }
    }

    @Test
    void anEmpiricalPriorIsSampledOnlyIfItHasADensity() {
        Distribution twoBins = from(empirical(5, 0, 0.5, 1, 4.2, 5));
        assertThat(twoBins.logDensity(2.5)).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(twoBins.cdf(2.5)).isCloseTo(0.6, within(1e-12));

        var m = Model.builder();
        Real x = m.prior("x", from(empirical(5, 0, 0.5, 1, 5)));
        Model withAtom = m.likelihood("y", normal(x, 2), 4).build();
        assertRefused(() -> Mcmc.auto().sample(withAtom), "EmpiricalDistribution", "density");
        assertRefused(() -> from(new EmpiricalDistribution()), "load");
    }

    @Test
    void oneWhoseDensityIsAProbabilityIsRefused() {
        for (RealDistribution atoms :
                List.of(new ConstantRealDistribution(1), new EnumeratedRealDistribution(new double[] {0.5, 2}))) {
            assertThatIllegalArgumentException().isThrownBy(() -> from(atoms)).withMessageContaining("categorical");
        }
    }
}
