package io.credence.internal.result.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
    private static final Percentage ROUNDING = withinPercentage(1e-6);

    @Property(tries = 100, seed = "1")
    void agreesWithThePlainDefinitions(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 5) int count,
            @ForAll @IntRange(min = 60, max = 700) int length,
            @ForAll @DoubleRange(min = -0.5, max = 0.99) double rho,
            @ForAll boolean ties) {
        double[][] chains = Chains.autoregressive(seed, count, length, rho);
        assertPlainDefinitionsHold(Chains.map(chains, x -> ties ? Math.floor(64 * x) / 64 : x));
    }

    @Test
    void agreesWithThePlainDefinitionsWhenEveryLagCounts() {
        double[][] chains = Chains.autoregressive(1, 2, 6_001, 0.9);
        Arrays.setAll(chains[1], i -> chains[1][i] + 5);
        assertPlainDefinitionsHold(chains);
    }

    @Test
    void anAnalyserCarriesNothingOverToTheNextQuantity() {
        Analyser analyser = new Analyser();
        for (int seed = 0; seed < 9; seed++) {
            double[][] chains = Chains.autoregressive(seed, 2, 1_200 + seed / 3, seed % 2 == 0 ? 0.999 : 0.1);
            assertThat(Trace.of(chains).diagnostics(analyser))
                    .isEqualTo(Trace.of(chains).diagnostics());
            assertThat(Trace.of(chains).mcse(analyser))
                    .isEqualTo(Trace.of(chains).mcse());
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-300, 1e300})
    void aChangeOfUnitsChangesNothing(double unit) {
        Trace plain = Trace.of(Chains.ofNormal(x -> x));
        Trace scaled = Trace.of(Chains.ofNormal(x -> x * unit));
        assertThat(scaled.mean() / unit).isCloseTo(plain.mean(), ROUNDING);
        assertThat(scaled.sd() / unit).isCloseTo(plain.sd(), ROUNDING);
        assertThat(scaled.mcse() / unit).isCloseTo(plain.mcse(), ROUNDING);
        assertThat(scaled.diagnostics().ess()).isEqualTo(plain.diagnostics().ess());
    }

    @Test
    void aConstantIsKnownExactly() {
        Trace trace = Trace.of(Chains.ofNormal(x -> 0.1));
        assertThat(trace.diagnostics()).isEqualTo(new Diagnostics(0.1, 0.1, 0.1, 1, 4_000, 4_000));
        assertThat(new double[] {trace.mean(), trace.sd(), trace.mcse()}).containsExactly(0.1, 0, 0);
    }

    @Test
    void aTailThatHoldsEveryDrawIsLeftOut() {
        double[][] coin = Chains.ofNormal(x -> x > 0.5 ? 1 : 0);
        assertThat(Trace.of(coin).diagnostics().essTail()).isCloseTo(new PlainDiagnostics(coin).essAt(0.05), ROUNDING);

        Diagnostics nearlyCertain =
                Trace.of(Chains.ofNormal(x -> x > -2.5 ? 1 : 0)).diagnostics();
        assertThat(nearlyCertain.essTail()).isEqualTo(nearlyCertain.ess()).isPositive();
    }

    @Test
    void aCapLimitsTheEssAndRaisesTheError() {
        Trace trace = Trace.of(Chains.ofNormal(x -> x), 100);
        assertThat(trace.diagnostics().ess()).isEqualTo(100);
        assertThat(trace.diagnostics().essTail()).isEqualTo(100);
        assertThat(trace.mcse()).isEqualTo(trace.sd() / 10);
    }

    @Test
    void anInfiniteDrawLeavesQuantilesButNoDiagnostics() {
        Trace trace = Trace.of(new double[][] {{Double.POSITIVE_INFINITY, 1, 2, 3, 4, 5, 6}});
        assertThat(trace.mean()).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(trace.quantile(0.5)).isEqualTo(4);
        assertThat(trace.diagnostics().rHat()).isNaN();
        assertThat(trace.mcse()).isNaN();
    }

    @Test
    void aNanDrawMakesEverythingNan() {
        Trace trace = Trace.of(Chains.ofNormal(Math::log));
        assertThat(trace.mean()).isNaN();
        assertThat(trace.quantile(0.9)).isNaN();
        assertThat(trace.shortestInterval(0.9)[1]).isNaN();
        assertThat(trace.diagnostics().ess()).isNaN();
    }

    private static void assertPlainDefinitionsHold(double[][] chains) {
        Trace trace = Trace.of(chains);
        Diagnostics fast = trace.diagnostics();
        PlainDiagnostics plain = new PlainDiagnostics(chains);
        assertThat(fast.rHat()).isCloseTo(plain.rHat(), ROUNDING);
        assertThat(fast.ess()).isCloseTo(plain.ess(), ROUNDING);
        double upper = plain.essAt(0.95);
        assertThat(fast.essTail()).isCloseTo(upper < plain.essAt(0.05) ? upper : plain.essAt(0.05), ROUNDING);
        assertThat(trace.mcse()).isCloseTo(plain.mcse(), ROUNDING);
    }
}
