package io.credence.regression;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.testing.Calibration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Structured terms whose scales are unknown, on data that were drawn from their priors. */
@Tag("thorough")
class ForecastsTest {
    private static final int FITS = 200;

    @ParameterizedTest
    @ValueSource(strings = {"level(t)", "ar(t)", "season(t, 7)", "level(t, by = g)", "s(t, k = 12)"})
    void eachTermIsCalibrated(String term) {
        Table data = Table.empty()
                .with("t", IntStream.range(0, 30).toArray())
                .with("g", IntStream.range(0, 30).map(t -> t % 2).toArray())
                .with("y", IntStream.range(0, 30).map(t -> 3 + t % 4).toArray());
        for (Regression regression : List.of(Regression.normal("y ~ " + term), Regression.poisson("y ~ " + term))) {
            Regression fixed = regression.prior("b", normal(1, 0.5));
            for (String name : regression.model(data).quantities().keySet()) {
                fixed = name.startsWith("sd_") || name.equals("sigma") ? fixed.prior(name, halfNormal(0.3)) : fixed;
            }
            Calibration.of(fixed.model(data), Mcmc.auto().effectiveDraws(200))
                    .simulations(100)
                    .seed(1)
                    .check();
        }
    }

    /** The series are made in plain Java, and cut eight steps before their end. */
    @Test
    void aTrendsForecastsCoverAsTheyClaim() {
        Rng rng = Rng.of(1);
        Regression trend = Regression.normal("y ~ trend(t)")
                .prior("b", normal(0, 1))
                .prior("sigma", halfNormal(0.5))
                .prior("sd_trend(t)", halfNormal(0.3))
                .prior("sd_slope_trend(t)", halfNormal(0.05));
        double[] ranks = new double[FITS];
        for (int fit = 0; fit < FITS; fit++) {
            double noise = Math.abs(rng.nextGaussian(0, 0.5));
            double ofLevel = Math.abs(rng.nextGaussian(0, 0.3));
            double ofSlope = Math.abs(rng.nextGaussian(0, 0.05));
            double[] y = new double[48];
            double level = rng.nextGaussian();
            double slope = rng.nextGaussian(0, 0.2);
            for (int t = 0; t < y.length; t++) {
                level += slope + ofLevel * rng.nextGaussian();
                slope += ofSlope * rng.nextGaussian();
                y[t] = level + noise * rng.nextGaussian();
            }
            Table series =
                    Table.empty().with("t", IntStream.range(0, 48).toArray()).with("y", y);
            Posterior known = Mcmc.auto().effectiveDraws(200).seed(fit).sample(trend.model(series.rows(0, 40)));
            ranks[fit] = share(known.on(series.rows(47, 48)).predict("y").get(0), y[47]);
        }
        assertCover(ranks);
    }

    /** On a path, an intrinsic autoregression is a random walk less its mean. */
    @Test
    void anAreasIntervalsCoverAsTheyClaim() {
        int areas = 20;
        Rng rng = Rng.of(2);
        double typicalVariance = Math.exp(IntStream.range(0, areas)
                .mapToDouble(i -> Math.log(IntStream.range(1, areas)
                        .mapToDouble(step -> Math.pow((step <= i ? 1 : 0) - (double) (areas - step) / areas, 2))
                        .sum()))
                .average()
                .orElseThrow());
        Regression map = Regression.poisson("y ~ spatial(area)")
                .neighbours(
                        IntStream.range(0, areas - 1).toArray(),
                        IntStream.range(1, areas).toArray())
                .prior("b", normal(2, 0.5))
                .prior("sd_spatial(area)", halfNormal(0.5));
        double[][] ranks = new double[2][FITS];
        for (int fit = 0; fit < FITS; fit++) {
            double base = rng.nextGaussian(2, 0.5);
            double sd = Math.abs(rng.nextGaussian(0, 0.5));
            double share = rng.nextDouble();
            double[] walk = new double[areas];
            Arrays.setAll(walk, i -> i == 0 ? 0 : walk[i - 1] + rng.nextGaussian());
            double mean = Arrays.stream(walk).average().orElseThrow();
            double[] y = Arrays.stream(walk)
                    .map(smooth -> Math.sqrt(share / typicalVariance) * (smooth - mean)
                            + Math.sqrt(1 - share) * rng.nextGaussian())
                    .map(effect -> rng.nextPoisson(Math.exp(base + sd * effect)))
                    .toArray();
            Posterior found = Mcmc.auto()
                    .effectiveDraws(200)
                    .seed(fit)
                    .sample(map.model(Table.empty()
                            .with("area", IntStream.range(0, areas).toArray())
                            .with("y", y)));
            ranks[0][fit] = share(found.get("sd_spatial(area)"), sd);
            ranks[1][fit] = share(found.get("share_spatial(area)"), share);
        }
        Arrays.stream(ranks).forEach(ForecastsTest::assertCover);
    }

    private static double share(Marginal draws, double below) {
        return draws.map(x -> x < below ? 1 : 0).mean();
    }

    private static void assertCover(double[] ranks) {
        for (double mass : new double[] {0.5, 0.9}) {
            double covered = Arrays.stream(ranks)
                    .filter(rank -> Math.abs(rank - 0.5) < mass / 2)
                    .count();
            assertThat(covered / FITS).isCloseTo(mass, within(3.5 * Math.sqrt(mass * (1 - mass) / FITS)));
        }
    }
}
