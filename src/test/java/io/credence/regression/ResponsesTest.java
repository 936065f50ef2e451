package io.credence.regression;

import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.laplace;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.regression.Samples.column;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.testing.Calibration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each family against data that plain Java draws from its documented meaning, with η = 0.3 + 0.7·x. */
class ResponsesTest {
    private static final Distribution NEAR_THREE = logNormal(1, 0.3);

    @FunctionalInterface
    interface Draw {
        double of(double eta, double z, Rng rng);
    }

    /** @param truth of the parameters that the draw uses, apart from η's */
    record Family(String name, Regression regression, Draw draw, Map<String, Double> truth) {
        Family(String name, Function<String, Regression> family, Draw draw, Map<String, Double> truth) {
            this(name, family.apply("y ~ x"), draw, truth);
        }

        Table simulated(int rows) {
            Table table = Samples.predictors(rows, 1);
            double[] x = table.numbers("x");
            double[] z = table.numbers("z");
            Rng rng = Rng.of(7);
            return table.with("y", column(rows, row -> draw.of(0.3 + 0.7 * x[row], z[row], rng)))
                    .with("n", column(rows, row -> 3));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Family> families() {
        return List.of(
                new Family(
                        "normal",
                        Regression::normal,
                        (eta, z, rng) -> eta + 3 * rng.nextGaussian(),
                        Map.of("sigma", 3.0)),
                new Family(
                        "studentT",
                        Regression::studentT,
                        (eta, z, rng) -> eta + 2 * rng.nextGaussian() / Math.sqrt(rng.nextGamma(2) / 2),
                        Map.of("sigma", 2.0, "df", 4.0)),
                new Family("bernoulli", Regression::bernoulli, (eta, z, rng) -> hit(eta, rng), Map.of()),
                new Family(
                        "binomial",
                        Regression.binomial("y | trials(n) ~ x"),
                        (eta, z, rng) -> hit(eta, rng) + hit(eta, rng) + hit(eta, rng),
                        Map.of()),
                new Family(
                        "poisson",
                        Regression.poisson("y ~ x + offset(z)"),
                        (eta, z, rng) -> count(exp(eta + z), rng),
                        Map.of()),
                new Family(
                        "negativeBinomial",
                        Regression::negativeBinomial,
                        (eta, z, rng) -> count(exp(eta) * rng.nextGamma(3) / 3, rng),
                        Map.of("dispersion", 3.0)),
                new Family(
                        "gamma",
                        Regression::gamma,
                        (eta, z, rng) -> exp(eta) * rng.nextGamma(3) / 3,
                        Map.of("shape", 3.0)),
                new Family(
                        "logNormal",
                        Regression::logNormal,
                        (eta, z, rng) -> exp(eta + 0.5 * rng.nextGaussian()),
                        Map.of("sigma", 0.5)),
                new Family(
                        "beta",
                        Regression::beta,
                        (eta, z, rng) ->
                                1 / (1 + rng.nextGamma(12 / (1 + exp(eta))) / rng.nextGamma(12 / (1 + exp(-eta)))),
                        Map.of("precision", 12.0)),
                new Family(
                        "weibull",
                        Regression::weibull,
                        (eta, z, rng) -> exp(eta) * Math.cbrt(rng.nextExponential()),
                        Map.of("shape", 3.0)),
                new Family(
                        "ordinal",
                        Regression::ordinal,
                        ResponsesTest::grade,
                        Map.of("cutpoints[0]", -1.3, "cutpoints[1]", 0.7)),
                new Family(
                        "categorical",
                        Regression::categorical,
                        ResponsesTest::choice,
                        Map.of("1.b[Intercept]", 0.3, "1.b[x]", 0.7, "2.b[Intercept]", -0.3, "2.b[x]", -0.7)),
                new Family(
                        "zeroInflated",
                        Regression.poisson("y ~ x").zeroInflated("~ z"),
                        (eta, z, rng) -> hit(-1 + z, rng) == 1 ? 0 : count(exp(eta), rng),
                        Map.of("zero.b[Intercept]", -1.0, "zero.b[z]", 1.0)),
                new Family(
                        "scale",
                        Regression.normal("y ~ x").scale("~ z"),
                        (eta, z, rng) -> eta + exp(-1 + 0.5 * z) * rng.nextGaussian(),
                        Map.of("scale.b[Intercept]", -1.0, "scale.b[z]", 0.5)),
                new Family(
                        "own",
                        Regression.of("y ~ x", (m, eta) -> laplace(eta, m.prior("width", halfNormal(2)))),
                        (eta, z, rng) -> eta + rng.nextExponential() - rng.nextExponential(),
                        Map.of()));
    }

    private static double hit(double logOdds, Rng rng) {
        return rng.nextDouble() < 1 / (1 + exp(-logOdds)) ? 1 : 0;
    }

    private static double count(double mean, Rng rng) {
        int count = 0;
        for (double time = rng.nextExponential(); time < mean; time += rng.nextExponential()) {
            count++;
        }
        return count;
    }

    private static double grade(double eta, double z, Rng rng) {
        double latent = eta + log(rng.nextExponential() / rng.nextExponential());
        return latent < -1 ? 0 : latent < 1 ? 1 : 2;
    }

    private static double choice(double eta, double z, Rng rng) {
        double u = rng.nextDouble() * (1 + exp(eta) + exp(-eta));
        return u < 1 ? 0 : u < 1 + exp(eta) ? 1 : 2;
    }

    @ParameterizedTest
    @MethodSource("families")
    void defaultsRecoverTheTruthAndPredictRowsWithoutOutcomes(Family family) {
        Posterior fit = Mcmc.auto().seed(1).effectiveDraws(400).sample(family.regression.model(family.simulated(800)));
        Map<String, Double> truth = new HashMap<>(Map.of("b[Intercept]", 0.3, "b[x]", 0.7));
        truth.keySet().retainAll(fit.names());
        truth.putAll(family.truth);
        assertThat(truth).hasSizeGreaterThan(1);
        truth.forEach((name, value) -> assertThat(fit.get(name).mean())
                .as(name)
                .isCloseTo(value, within(4.5 * fit.get(name).sd())));

        Table row = Samples.predictors(1, 1).with("n", new int[] {5});
        assertThat(fit.on(row).predict("y")).hasSize(1);
    }

    @Tag("thorough")
    @ParameterizedTest
    @MethodSource("families")
    void isCalibratedUnderFixedPriors(Family family) {
        Table data = family.simulated(20);
        Regression fixed = family.regression.prior("b", normal(0, 0.5));
        Map<String, Distribution> priors = Map.of(
                "sigma",
                NEAR_THREE,
                "shape",
                NEAR_THREE,
                "dispersion",
                NEAR_THREE,
                "precision",
                logNormal(3, 0.3),
                "df",
                gamma(8, 1),
                "cutpoints",
                normal(0, 1),
                "zero.b",
                normal(-1, 0.5),
                "scale.b",
                normal(0, 0.5));
        for (String name : family.regression.model(data).quantities().keySet()) {
            fixed = priors.containsKey(name) ? fixed.prior(name, priors.get(name)) : fixed;
        }
        Calibration.of(fixed.model(data), Mcmc.auto().effectiveDraws(200))
                .simulations(100)
                .seed(1)
                .check();
    }

    /** The slope is uncertain, so that some rates are past the range of a long, and some of a double. */
    @Test
    void countsArePredictedHoweverFarOut() {
        Table counts = Table.empty().with("x", new int[] {0, 1, 2, 3, 4, 5}).with("y", new int[] {2, 3, 1, 4, 2, 2});
        for (Regression regression : List.of(Regression.poisson("y ~ x"), Regression.negativeBinomial("y ~ x"))) {
            Posterior far = Mcmc.auto()
                    .seed(1)
                    .sample(regression.model(counts))
                    .on(Table.empty().with("x", new int[] {3000}));
            double expected = far.expected("y").get(0).quantile(0.75);
            assertTrue(expected > 1e50);
            assertEquals(Math.log(expected), Math.log(far.predict("y").get(0).quantile(0.75)), 5);
        }
    }
}
