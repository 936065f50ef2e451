package io.credence.posterior;

import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.flat;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.real;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.SharedFiles;
import io.credence.distribution.Distributions;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.montecarlo.MonteCarlo;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LooTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Test
    void agreesWithTheLooPackageOfR() throws IOException {
        JsonNode reference =
                new ObjectMapper().readTree(SharedFiles.path("cases/loo.json").toFile());
        double[] y = numbers(reference.get("y"));
        Map<String, Loo> fits = new HashMap<>();
        for (String name : List.of("freeScale", "unitScale")) {
            JsonNode fit = reference.get(name);
            Model.Builder m = Model.builder();
            Real mu = m.prior("mu", flat());
            Real sigma = fit.has("sigma") ? m.prior("sigma", halfNormal(9)) : real(1);
            double[][][] draws = Stream.of("mu", "sigma")
                    .filter(fit::has)
                    .map(key -> new double[][] {numbers(fit.get(key))})
                    .toArray(double[][][]::new);
            Model model = m.likelihood("y", normal(mu, sigma), y).build();
            Loo loo = Fit.posterior(model, Draws.ofParameters(model, draws, INFINITY), 0)
                    .loo()
                    .unchecked();
            assertThat(loo.paretoK()).containsExactly(numbers(fit.get("paretoK")), within(1e-6));
            assertThat(loo.pointwise()).containsExactly(numbers(fit.get("pointwiseElpd")), within(1e-6));
            assertThat(loo.elpd()).isCloseTo(fit.get("elpd").asDouble(), within(1e-6));
            assertThat(loo.standardError()).isCloseTo(fit.get("elpdSe").asDouble(), within(1e-6));
            assertThat(loo.effectiveParameters()).isCloseTo(fit.get("pLoo").asDouble(), within(1e-6));
            fits.put(name, loo);
        }
        LooComparison comparison = Loo.compare(fits);
        assertThat(comparison.best()).isEqualTo("freeScale");
        LooComparison.Entry second = comparison.ranking().get(1);
        assertThat(-second.difference())
                .isCloseTo(reference.get("elpdDifference").asDouble(), within(1e-6));
        assertThat(second.standardError())
                .isCloseTo(reference.get("elpdDifferenceSe").asDouble(), within(1e-6));
    }

    @Test
    void everyBlockOfRowsMatchesExactCrossValidation() {
        int n = 1_000;
        double[] x = normal(0, 1).sample(n, 1);
        double[] y = normal(0, 1).sample(n, 2);
        Model.Builder m = Model.builder();
        Vec slope = m.prior("slope", normal(0, 1), 2);
        int[] group = IntStream.range(0, n).map(i -> i % 2).toArray();
        Model model = m.likelihood("y", normal(slope.at(group).times(x), 1), y).build();
        double[] found = Mcmc.gibbs().draws(1_000).seed(1).sample(model).loo().pointwise();
        double[] precision = {1, 1};
        double[] moment = new double[2];
        for (int i = 0; i < n; i++) {
            precision[i % 2] += x[i] * x[i];
            moment[i % 2] += x[i] * y[i];
        }
        for (int i = 0; i < n; i++) {
            double others = precision[i % 2] - x[i] * x[i];
            double mean = x[i] * (moment[i % 2] - x[i] * y[i]) / others;
            double spread = Math.abs(x[i]) / Math.sqrt(others);
            double error = spread * (Math.abs(y[i] - mean) + spread) / Math.sqrt(4_000);
            assertThat(found[i]).isCloseTo(normal(mean, Math.hypot(1, spread)).logDensity(y[i]), within(5 * error));
        }
    }

    @Test
    void anUnreliableRowIsNamedByItsPlaceInTheDataAndStopsTheScore() {
        double[] y = normal(0, 1).sample(12, 3);
        y[7] = 200;
        boolean[] missing = new boolean[12];
        missing[2] = true;
        Model.Builder m = Model.builder();
        Real sigma = m.prior("sigma", Distributions.logNormal(0, 2));
        Model model = m.likelihood("y", normal(0, sigma), Observed.withMissing(y, missing))
                .build();
        Loo loo = Mcmc.auto().seed(1).sample(model).loo();
        assertThat(loo.paretoK()).hasSize(11);
        assertThat(loo.unreliable()).containsExactly("y[7]");
        assertThat(loo.toString()).contains("unreliable", "y[7]");
        assertThatThrownBy(loo::elpd).hasMessageContaining("y[7]").hasMessageContaining("unchecked()");
        assertThatThrownBy(() -> Loo.compare(Map.of("a", loo.unchecked(), "b", loo)))
                .hasMessageStartingWith("In b:");
        assertThat(Loo.compare(Map.of("a", loo.unchecked(), "b", loo.unchecked()))
                        .toString())
                .contains("y[7]");
    }

    @Test
    void aCensoredRowHasTheProbabilityOfItsRange() {
        Model.Builder m = Model.builder();
        Real rate = m.prior("rate", gamma(20, 20));
        Observed times = Observed.rightCensored(new double[] {0.5, 2, 1}, new boolean[] {true, false, true});
        Posterior posterior = Mcmc.auto()
                .draws(2_000)
                .seed(1)
                .sample(m.likelihood("t", exponential(rate), times).build());
        assertThat(posterior.logLikelihood("t").get(1).draws())
                .containsExactly(posterior.get(rate.times(-2)).draws(), within(1e-12));
        // Without that row the rate is gamma(22, 21.5), under which a time exceeds 2 with a closed-form chance.
        double error = 2 * Math.sqrt(22) / 21.5 / Math.sqrt(posterior.get(rate).ess());
        assertThat(posterior.loo().pointwise()[1]).isCloseTo(22 * Math.log(21.5 / 23.5), within(5 * error));
    }

    @Test
    void fitsToDifferentDataAreNotCompared() {
        Model.Builder m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        m.likelihood("a", normal(mu, 1), normal(0, 1).sample(30, 1));
        m.likelihood("b", normal(mu, 1), normal(0, 1).sample(30, 2));
        Posterior posterior = Mcmc.gibbs().seed(1).sample(m.build());
        assertThatThrownBy(posterior::loo).hasMessageContaining("[a, b]");
        assertThat(posterior.loo("a", "b").elpd())
                .isCloseTo(posterior.loo("a").elpd() + posterior.loo("b").elpd(), within(1e-9));
        assertThatThrownBy(() -> Loo.compare(Map.of("a", posterior.loo("a"), "b", posterior.loo("b"))))
                .hasMessageContaining("different data");
    }

    private static double[] numbers(JsonNode array) {
        return IntStream.range(0, array.size())
                .mapToDouble(i -> array.get(i).asDouble())
                .toArray();
    }

    @Test
    void theLastOfALongLoopOfDataSetsIsNamed() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        for (int i = 0; i < 12_000; i++) {
            m.likelihood("y" + i, normal(mu, 1000), 0.3);
        }
        Model model =
                m.likelihood("sharp", normal(mu, 0.01), new double[] {0, 0}).build();
        Loo loo =
                MonteCarlo.draws(50).seed(1).sample(model).loo(model.dataNames().toArray(String[]::new));
        assertThat(loo.unreliable()).contains("sharp[0]", "sharp[1]");
    }
}
