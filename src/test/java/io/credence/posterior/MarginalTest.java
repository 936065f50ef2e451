package io.credence.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.SharedFiles;
import io.credence.internal.result.diagnostics.Chains;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarginalTest {
    @Test
    void matchesThePosteriorPackageOfR() throws IOException {
        ObjectMapper json = new ObjectMapper();
        JsonNode cases =
                json.readTree(SharedFiles.path("cases/diagnostics.json").toFile());
        assertThat(cases).isNotEmpty();
        cases.fieldNames().forEachRemaining(name -> {
            JsonNode expected = cases.get(name);
            Marginal marginal = Marginal.of(json.convertValue(expected.get("chains"), double[][].class));
            Map<String, Double> figures = Map.of(
                    "mean", marginal.mean(),
                    "sd", marginal.sd(),
                    "q05", marginal.quantile(0.05),
                    "rHat", marginal.rHat(),
                    "ess", marginal.ess(),
                    "essTail", marginal.essTail(),
                    "mcse", marginal.mcse());
            figures.forEach((figure, value) -> assertThat(value)
                    .as("%s of %s", figure, name)
                    .isCloseTo(expected.get(figure).asDouble(), withinPercentage(1e-4)));
        });
    }

    @Test
    void theHdiOfAnExponentialStartsAtZeroAndItsCentralIntervalDoesNot() {
        double[] evenlySpread = IntStream.range(0, 10_000)
                .mapToDouble(i -> -Math.log((i + 0.5) / 10_000))
                .toArray();
        Marginal exponential = Marginal.of(new double[][] {evenlySpread});
        assertThat(exponential.hdi(0.9).lower()).isCloseTo(0, within(1e-4));
        assertThat(exponential.hdi(0.9).upper()).isCloseTo(-Math.log(0.1), within(1e-3));
        assertThat(exponential.interval(0.9).lower()).isCloseTo(-Math.log(0.95), within(1e-4));
        assertThat(exponential.interval(0.9).upper()).isCloseTo(-Math.log(0.05), within(2e-3));
    }

    @Test
    void quantilesOfWholeNumbersAreValuesThatWereDrawn() {
        Marginal counts = Marginal.of(new double[][] {{7, 0}, {3, 10}});
        assertThat(new double[] {counts.quantile(0), counts.quantile(0.5), counts.quantile(0.51), counts.quantile(1)})
                .containsExactly(0, 3, 7, 10);
        assertThat(Marginal.of(new double[][] {{0.5, 1.5}}).quantile(0.25)).isEqualTo(0.75);
    }

    @Test
    void drawsFarFromZeroKeepTheirSummaries() {
        double[][] exactlyShiftable = Chains.ofNormal(x -> Math.rint(x * 0x1p20) / 0x1p20);
        Marginal near = Marginal.of(exactlyShiftable);
        Marginal far = Marginal.of(Chains.map(exactlyShiftable, x -> 1e9 + x));
        assertThat(new double[] {far.mean() - 1e9, far.sd(), far.mcse(), far.rHat()})
                .containsExactly(new double[] {near.mean(), near.sd(), near.mcse(), near.rHat()}, within(1e-6));
    }

    @Test
    void arraysAreCopiedOnTheWayInAndOut() {
        double[][] chains = {{1, 2}, {3, 4}};
        Marginal marginal = Marginal.of(chains);
        chains[0][0] = 9;
        marginal.chains()[0][1] = 9;
        marginal.draws()[2] = 9;
        assertThat(marginal.draws()).containsExactly(1, 2, 3, 4);
    }

    @Test
    void badInputIsRefusedByName() {
        assertRefused(() -> Marginal.of(new double[0][]), "chains is empty");
        assertRefused(() -> Marginal.of(new double[][] {{1, 2}, {3}}), "chains[1] has 1 draws");
        assertRefused(() -> Marginal.of(new double[][] {{1, 2}, {Double.NaN, 3}}), "chains[1][0] is NaN");
        Marginal marginal = Marginal.of(new double[][] {{1}});
        assertRefused(() -> marginal.quantile(Double.NaN), "p is NaN");
        assertRefused(() -> marginal.interval(95), "mass is 95.0");
        assertRefused(() -> marginal.hdi(-1), "mass is -1.0");
    }

    private static void assertRefused(Runnable call, String start) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageStartingWith(start);
    }
}
