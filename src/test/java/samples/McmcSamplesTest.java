package samples;

import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.SharedFiles;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Densities;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class McmcSamplesTest {
    @Test
    void coalMiningMatchesTheSumOverChangePoints() {
        int[] y = CoalMining.DISASTERS;
        int all = Arrays.stream(y).sum();
        double[] weights = new double[y.length];
        double early = 0;
        double late = 0;
        for (int k = 1, before = y[0]; k < y.length; before += y[k++]) {
            weights[k] = Math.exp(
                    logGammaIntegral(before + 1, k + 1) + logGammaIntegral(all - before + 1, y.length - k + 1));
            early += weights[k] * (before + 1) / (k + 1);
            late += weights[k] * (all - before + 1) / (y.length - k + 1);
        }
        double total = Arrays.stream(weights).sum();
        for (Mcmc engine : List.of(Mcmc.gibbs(), Mcmc.auto(), Mcmc.metropolis())) {
            Posterior posterior = engine.seed(1).effectiveDraws(10_000).sample(CoalMining.model());
            assertThat(posterior.get("early")).hasMean(early / total);
            assertThat(posterior.get("late")).hasMean(late / total);
            assertThat(posterior.get("change"))
                    .hasMean(40.07101)
                    .hasSd(2.44521)
                    .hasProbability(k -> k == 41, weights[41] / total);
        }
    }

    private static double logGammaIntegral(double shape, double rate) {
        return Gamma.logGamma(shape) - shape * Math.log(rate);
    }

    @Test
    void pumpFailuresMatchQuadratureOverTheHyperparameters() {
        int[] y = PumpFailures.FAILURES;
        double[] t = PumpFailures.THOUSANDS_OF_HOURS;
        double[] sums = new double[4];
        for (double u = -5; u < 3; u += 0.04) {
            for (double v = -12; v < 4; v += 0.04) {
                double shape = Math.exp(u);
                double rate = Math.exp(v);
                double log = u - shape + 0.1 * v - rate;
                for (int i = 0; i < y.length; i++) {
                    log += logGammaIntegral(shape + y[i], rate + t[i]) - logGammaIntegral(shape, rate);
                }
                double weight = Math.exp(log);
                double[] values = {1, shape, rate, (shape + y[6]) / (rate + t[6])};
                Arrays.setAll(sums, k -> sums[k] + weight * values[k]);
            }
        }
        for (Mcmc engine : List.of(Mcmc.gibbs(), Mcmc.auto())) {
            Posterior posterior = engine.seed(1).effectiveDraws(10_000).sample(PumpFailures.model());
            assertThat(posterior.get("shape")).hasMean(sums[1] / sums[0]);
            assertThat(posterior.get("rate")).hasMean(sums[2] / sums[0]);
            assertThat(posterior.get("theta[6]")).hasMean(sums[3] / sums[0]);
        }
    }

    @Test
    void ratGrowthIsCentredOnTheLeastSquaresLine() {
        // The design is balanced and the prior all but flat, so the population's line is that of the pooled data.
        double level = Arrays.stream(RatGrowth.WEIGHTS)
                .flatMapToDouble(Arrays::stream)
                .average()
                .orElseThrow();
        double slope = Arrays.stream(RatGrowth.WEIGHTS)
                .mapToDouble(row -> IntStream.range(0, 5)
                        .mapToDouble(j -> row[j] * RatGrowth.DAYS[j] / 490)
                        .sum())
                .average()
                .orElseThrow();
        Posterior posterior = Mcmc.gibbs().seed(1).sample(RatGrowth.model());
        assertThat(posterior.get("meanWeight")).hasMean(level);
        assertThat(posterior.get("birthWeight")).hasMean(level - 22 * slope);
    }

    @Test
    void ratGrowthMatchesLongStanRuns() throws IOException {
        JsonNode reference = new ObjectMapper()
                .readTree(SharedFiles.path("peers/reference.json").toFile())
                .get("rats");
        Map<String, String> names = Map.of(
                "weight[0]",
                "alpha.1",
                "growth[29]",
                "beta.30",
                "noisePrecision",
                "tau_y",
                "weightPrecision",
                "tau_alpha",
                "growthPrecision",
                "tau_beta");
        Posterior posterior = Mcmc.gibbs().seed(1).sample(RatGrowth.model());
        names.forEach((ours, theirs) -> assertThat(posterior.get(ours))
                .hasMean(reference.get(theirs).get(0).asDouble())
                .hasSd(Math.sqrt(reference.get(theirs).get(2).asDouble())));
    }

    @Test
    void randomWalkFollowsTheStandardNormal() {
        assertThat(UniformSteps.sample().get("x"))
                .hasMean(0)
                .hasSd(1)
                .hasQuantile(0.025, -1.959964)
                .hasQuantile(0.975, 1.959964);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.45, -0.8})
    void bivariateGibbsHasUnitVariancesAndMovesOneCoordinateAtATime(double rho) {
        Posterior posterior = BivariateGibbs.sample(rho);
        Vec z = posterior.model().vec("z");
        posterior.get(z).forEach(marginal -> assertThat(marginal).hasMean(0).hasSd(1));
        assertThat(posterior.get(z.at(0).times(z.at(1)))).hasMean(rho);

        // Every corner is a draw from the target only if the first coordinate was drawn given the second's old value.
        List<double[]> path = BivariateGibbs.path(posterior);
        assertThat(Marginal.of(new double[][] {
                    path.stream().mapToDouble(corner -> corner[0] * corner[1]).toArray()
                }))
                .hasMean(rho);
        assertEquals(path.get(0)[0], path.get(1)[0]);
        assertEquals(path.get(1)[1], path.get(2)[1]);
    }

    @Test
    void theRingHasItsRadius() {
        Model ring = Densities.ofLog(JavaFunctions::logRing, "x", "y");
        Posterior posterior = JavaFunctions.sample(ring);
        // The radius has density proportional to r times a normal's, so its mean is 3 + 0.3^2 / 3.
        assertThat(posterior.get(sqrt(square(ring.real("x").minus(1))
                        .plus(square(ring.real("y").minus(2))))))
                .hasMean(3.03);
        assertThat(posterior.get("x")).hasMean(1).hasSd(Math.sqrt((9 + 3 * 0.09) / 2));
        assertThat(posterior.get("y")).hasMean(2);
    }

    @Test
    void theNormalHasItsMoments() {
        Model normal = Densities.ofLog(JavaFunctions::logNormal, "x", "y");
        Posterior posterior = JavaFunctions.sample(normal);
        assertThat(posterior.get("x")).hasMean(5).hasSd(1);
        assertThat(posterior.get(
                        normal.real("x").minus(5).times(normal.real("y").minus(5))))
                .hasMean(0.9);
    }

    @Test
    void theCircleIsNoDensityHoweverItIsPassed() {
        Model plain = Densities.of(JavaFunctions::circle, "x", "y");
        Model logged = Densities.ofLog(at -> Math.log(JavaFunctions.circle(at)), "x", "y");
        Model mistakenForALog = Densities.ofLog(JavaFunctions::circle, "x", "y");
        for (Model model : List.of(plain, logged, mistakenForALog)) {
            for (int seed = 0; seed < 3; seed++) {
                Mcmc engine = Mcmc.metropolis().seed(seed);
                assertThatThrownBy(() -> engine.sample(model)).hasMessageContaining("not a density");
            }
        }
    }

    @Test
    void everySampleRuns() {
        List<Consumer<String[]>> mains = List.of(
                CoalMining::main,
                PumpFailures::main,
                RatGrowth::main,
                UniformSteps::main,
                BivariateGibbs::main,
                JavaFunctions::main);
        mains.forEach(main ->
                org.assertj.core.api.Assertions.assertThat(Printed.by(main)).containsIgnoringCase("hat"));
    }
}
