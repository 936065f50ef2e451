package io.credence.internal.result.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Flaw.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    private static final double[][] SOUND = Chains.ofNormal(x -> x);

    @Test
    void manySoundQuantitiesPassAlthoughSomeExceedTheCustomaryLimit() {
        List<Trace> traces = IntStream.range(0, 3_000)
                .mapToObj(seed -> Trace.of(Chains.autoregressive(seed, 4, 600, 0.5)))
                .toList();
        Verdict verdict = judge(traces, false, 100);
        assertThat(verdict.flaws()).isEmpty();
        assertThat(traces).anyMatch(trace -> trace.diagnostics().rHat() > 1.01);
    }

    @Test
    void aSlowQuantityIsNamedWithTheGrowthThatItNeeds() {
        // The true ESS is 40,000 / 19 = 2,105, and its estimate is good to about 7%.
        Verdict verdict =
                judge(false, 6_000, Chains.autoregressive(1, 4, 10_000, 0), Chains.autoregressive(2, 4, 10_000, 0.9));
        assertThat(verdict.flaws()).hasSize(1);
        assertThat(verdict.worst().quantity()).isEqualTo(1);
        assertThat(verdict.worst().describe("tau")).matches("tau has \\d+ effective draws, of the 6000 needed");
        assertThat(verdict.worst().shortfall()).isBetween(2.1, 4.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 16, 64, 256})
    void oneChainInAModeOfItsOwnNeverPasses(int count) {
        double[][] chains = Chains.autoregressive(1, count, 1_000, 0);
        Arrays.setAll(chains[0], i -> chains[0][i] + 20);
        assertThat(judge(false, 1, chains).worst().kind()).isEqualTo(Kind.R_HAT);
        assertThat(Trace.of(chains).diagnostics().rHat()).isGreaterThan(new RHatLimit(100_000).at(count, 1));
    }

    @Test
    void aChainWithTheWrongSpreadFails() {
        double[][] chains = Chains.ofNormal(x -> x);
        Arrays.setAll(chains[2], i -> chains[2][i] / 3);
        assertThat(judge(false, 100, chains).worst().describe("x")).startsWith("x has an R-hat of 1.1");
    }

    @Test
    void onlyAQuantityThatMayBeConstantPassesAsOne() {
        double[][] constant = Chains.ofNormal(x -> 2.5);
        assertThat(judge(true, 1e6, constant).trusted()).isTrue();
        assertThat(judge(false, 100, constant).worst().kind()).isEqualTo(Kind.STUCK);
    }

    @Test
    void oneStuckChainIsWorseThanALowEss() {
        double[][] chains = Chains.ofNormal(x -> x);
        Arrays.fill(chains[3], 0.3);
        Verdict verdict = judge(false, 1e6, SOUND, chains);
        assertThat(verdict.flaws()).hasSize(2);
        assertThat(verdict.worst().describe("x")).isEqualTo("x never moved in 1 of its chains");
        assertThat(verdict.worst().shortfall()).isInfinite();
    }

    @Test
    void chainsConstantAtDifferentValuesFail() {
        double[][] chains = Chains.ofNormal(x -> 0);
        Arrays.fill(chains[1], 1);
        assertThat(judge(true, 1, chains).worst().kind()).isEqualTo(Kind.STUCK);
    }

    @Test
    void aRareValueThatSomeChainsNeverSawPasses() {
        double[][] chains = Chains.ofNormal(x -> 0);
        chains[1][17] = 1;
        assertThat(judge(true, 1_000, chains).trusted()).isTrue();
    }

    @Test
    void drawsThatCannotBeDiagnosedFail() {
        assertThat(judge(true, 1, Chains.ofNormal(Math::sqrt)).worst().kind()).isEqualTo(Kind.NOT_FINITE);
        assertThat(judge(true, 1, new double[][] {{1, 2, 3}}).worst().kind()).isEqualTo(Kind.TOO_SHORT);
    }

    private static Verdict judge(boolean mayBeConstant, double target, double[][]... quantities) {
        return judge(Stream.of(quantities).map(Trace::of).toList(), mayBeConstant, target);
    }

    private static Verdict judge(List<Trace> traces, boolean mayBeConstant, double target) {
        try (Workers workers = new Workers(2)) {
            return Verdict.of(traces, i -> mayBeConstant, target, workers);
        }
    }
}
