package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.distribution.Distribution;
import io.credence.distribution.Distributions;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Where a prior and the data disagree, every engine finds the side that holds the mass, and weighs both if both do. */
class ConflictTest {
    static Stream<Sampler> engines() {
        return Stream.of(Mcmc.auto(), Mcmc.gibbs(), Mcmc.nuts(), Mcmc.metropolis(), Mcmc.tempering());
    }

    private static Model locationAndScale(BiFunction<Real, Real, Distribution> family, double mean, double sd) {
        var m = Model.builder();
        Distribution rows = family.apply(m.prior("mu", normal(0, 10)), m.prior("s", halfCauchy(5)));
        return m.likelihood("y", rows, Grid.data(100, mean, sd)).build();
    }

    /** The posterior of log s, with mu ~ N(0, 10) integrated out in closed form. */
    private static Grid logScale(double mean, double sd, DoubleUnaryOperator logPrior) {
        return new Grid(-5, 12, 20_000, u -> {
            double s = Math.exp(u);
            return logPrior.applyAsDouble(u)
                    - 99 * Math.log(s * Math.sqrt(2 * Math.PI))
                    - Math.log(10)
                    - 50 * sd * sd / (s * s)
                    + Grid.logNormal(mean, 0, Math.hypot(10, s / 10));
        });
    }

    private static Grid logScale(double mean, double sd) {
        return logScale(mean, sd, u -> u + Math.log(2 / (5 * Math.PI)) - Math.log1p(Math.exp(2 * u) / 25));
    }

    private static double meanOfMu(Grid logScale, double mean) {
        return logScale.mean(u -> mean * 100 / (100 + Math.exp(2 * u) / 100));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void heavyTailedDataFarFromThePrior(Sampler engine) {
        Model model = locationAndScale((mu, s) -> studentT(4, mu, s), 250, 2);
        // The prior pulls the centre of the data back by its slope times the posterior variance.
        inEverySeed(seed -> {
            Marginal mu = engine.seed(seed).sample(model).get("mu");
            assertThat(mu).hasMean(250 - 2.5 * mu.sd() * mu.sd());
            assertTrue(mu.sd() < 0.3);
        });
    }

    @Test
    void theModeIsTheHighestOne() {
        Model model = locationAndScale((mu, s) -> studentT(4, mu, s), 250, 2);
        assertEquals(250, Mode.of(model).get(model.real("mu")), 0.2);
        assertEquals(250, Mode.unconstrained(model).get(model.real("mu")), 0.2);
    }

    @ParameterizedTest
    @MethodSource("engines")
    void normalDataOnEitherSideOfTheTurningPoint(Sampler engine) {
        for (double mean : new double[] {330, 345.5, 400}) {
            Model model = locationAndScale(Distributions::normal, mean, 1);
            double expected = meanOfMu(logScale(mean, 1), mean);
            inEverySeed(seed ->
                    assertThat(engine.seed(seed).sample(model).get("mu")).hasMean(expected));
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aVaguePrecisionTakesUpTheConflict(Sampler engine) {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 10));
        Model model = m.likelihood(
                        "y", normal(mu, pow(m.prior("tau", gamma(0.001, 0.001)), -0.5)), Grid.data(100, 500, 1))
                .build();
        double expected = meanOfMu(logScale(500, 1, u -> -0.002 * u - 0.001 * Math.exp(-2 * u)), 500);
        assertEquals(20.88, expected, 0.01);
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(mu)).hasMean(expected));
    }

    @Test
    void theEvidenceIsHonestAcrossAJump() {
        Model model = locationAndScale(Distributions::normal, 170, 10);
        double expected = logScale(170, 10).logIntegral();
        assertEquals(-520.568, expected, 0.001);
        inEverySeed(seed -> {
            Estimate found = Mcmc.tempering().seed(seed).sample(model).logEvidence();
            assertEquals(expected, found.value(), 4.5 * found.standardError());
        });
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aSpikeAndADatumShareTheMass(Sampler engine) {
        var m = Model.builder();
        Real x = m.prior("x", cauchy(0, 0.001));
        Model model = m.likelihood("y", normal(x, 1), 4.5).build();
        // x = 0.001·sinh(t) resolves both.
        Grid exact =
                new Grid(-12, 12, 100_000, t -> Grid.logNormal(4.5, 0.001 * Math.sinh(t), 1) - Math.log(Math.cosh(t)));
        inEverySeed(seed ->
                assertThat(engine.seed(seed).sample(model).get(x)).hasMean(exact.mean(t -> 0.001 * Math.sinh(t))));
    }

    @Test
    void aHierarchyOfCountsFollowsItsData() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        Real tau = m.prior("tau", halfCauchy(1));
        double[] logRates = Grid.data(60, 14, 0.05);
        Model model = m.likelihood(
                        "y",
                        poissonLog(m.prior("u", normal(mu, tau), 60)),
                        Arrays.stream(logRates).map(u -> Math.rint(Math.exp(u))).toArray())
                .build();
        // Counts of a million give each log rate to within 0.001.
        Grid logTau = new Grid(-6, 5, 10_000, u -> {
            double sd = Math.hypot(Math.exp(u), Math.exp(-7));
            return u
                    - Math.log1p(Math.exp(2 * u))
                    - 59 * Math.log(sd)
                    - 30 * 0.0025 / (sd * sd)
                    + Grid.logNormal(14, 0, Math.hypot(1, sd / Math.sqrt(60)));
        });
        inEverySeed(seed ->
                assertThat(Mcmc.auto().seed(seed).sample(model).get(tau)).hasMean(logTau.mean(Math::exp)));
    }

    /**
     * The mean of mu ~ N(0, 10), for 30 data with an sd of 2 whose variance is that of a half-Cauchy scale, plus some.
     */
    private static double meanOfMuAmongThirty(double mean, double added) {
        DoubleUnaryOperator variance = u -> added + Math.exp(2 * u);
        Grid logScale = new Grid(-8, 12, 20_000, u -> {
            double v = variance.applyAsDouble(u);
            return u
                    - Math.log1p(Math.exp(2 * u) / 25)
                    - 14.5 * Math.log(v)
                    - 60 / v
                    + Grid.logNormal(mean, 0, Math.sqrt(100 + v / 30));
        });
        return logScale.mean(u -> mean * 100 / (100 + variance.applyAsDouble(u) / 30));
    }

    @Test
    void aGroupScaleThatMayTakeUpTheConflict() {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 10)), m.prior("tau", halfCauchy(5))), 30);
        Model model = m.likelihood("y", normal(theta, 1), Grid.data(30, 160, 2)).build();
        inEverySeed(seed ->
                assertThat(Mcmc.auto().seed(seed).sample(model).get("mu")).hasMean(meanOfMuAmongThirty(160, 1)));
    }

    @Test
    void fiveGroupsWithTwoModesEach() {
        var m = Model.builder();
        Real shared = m.prior("shared", normal(0, 1e-4));
        for (int k = 0; k < 5; k++) {
            m.likelihood(
                    "y" + k,
                    normal(m.prior("mu" + k, normal(shared, 10)), m.prior("s" + k, halfCauchy(5))),
                    Grid.data(30, 162, 2));
        }
        Model model = m.build();
        inEverySeed(seed -> {
            Posterior posterior = Mcmc.auto().seed(seed).sample(model);
            IntStream.range(0, 5)
                    .forEach(k -> assertThat(posterior.get("mu" + k)).hasMean(meanOfMuAmongThirty(162, 0)));
        });
    }

    /** The table is symmetric, so its rows and its columns are as likely to take up the offset. */
    @Test
    void eitherOfTwoCrossedScalesMayTakeUpTheConflict() {
        double[] effects = Grid.data(25, 50, 1);
        int[] rows = IntStream.range(0, 625).map(cell -> cell / 25).toArray();
        int[] columns = IntStream.range(0, 625).map(cell -> cell % 25).toArray();
        var m = Model.builder();
        Real s = m.prior("s", halfCauchy(2));
        Real t = m.prior("t", halfCauchy(2));
        Vec mean = m.prior("a", normal(0, s), 25)
                .at(rows)
                .plus(m.prior("b", normal(0, t), 25).at(columns))
                .plus(m.prior("mu", normal(0, 5)));
        double[] y = IntStream.range(0, 625)
                .mapToDouble(cell -> effects[rows[cell]] + effects[columns[cell]])
                .toArray();
        Model model = m.likelihood("y", normal(mean, 1), y).build();
        inEverySeed(seed ->
                assertThat(Mcmc.auto().seed(seed).sample(model).get(s.gt(t))).hasMean(0.5));
    }
}
