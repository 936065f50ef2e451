package io.credence.testing;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.studentT;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.internal.result.diagnostics.Chains;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

class PosteriorAssertionsTest {
    private static final int SEEDS = 2_000;
    private static final Distribution STANDARD = normal(0, 1);

    /** Four chains of standard normal draws with lag-one correlation 0.4: about 1,000 effective draws. */
    private static Marginal chains(long seed) {
        return chains(seed, 600, 0.4);
    }

    private static Marginal chains(long seed, int length, double correlation) {
        return Marginal.of(Chains.autoregressive(seed, 4, length, correlation));
    }

    private static boolean fails(Runnable assertion) {
        try {
            assertion.run();
            return false;
        } catch (AssertionError e) {
            return true;
        }
    }

    @Test
    void falseAlarmsAreNoMoreFrequentThanStated() {
        double rate = 0.05;
        Map<String, Consumer<MarginalAssert>> checks = new TreeMap<>(Map.of(
                "mean", draws -> draws.hasMean(0),
                "sd", draws -> draws.hasSd(1),
                "quantile", draws -> draws.hasQuantile(0.025, -1.959964),
                "probability", draws -> draws.hasProbability(x -> x > 1, 0.1586553)));
        Map<String, Integer> alarms = new TreeMap<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            MarginalAssert draws = assertThat(chains(seed));
            checks.forEach((name, check) -> {
                check.accept(draws);
                alarms.merge(name, fails(() -> check.accept(draws.withFalseAlarmRate(rate))) ? 1 : 0, Integer::sum);
            });
        }
        // Some alarms there must be, or the rate would mean nothing.
        alarms.forEach((name, count) ->
                Assertions.assertThat(count).as(name).isBetween((int) (SEEDS * rate / 4), (int) (SEEDS * rate)));
    }

    @Test
    void checksOfAWholeDistributionShareTheRate() {
        int followAlarms = 0;
        int agreeAlarms = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            MarginalAssert draws = assertThat(chains(seed, 150, 0)).withFalseAlarmRate(0.05);
            Marginal other = chains(SEEDS + seed, 150, 0);
            followAlarms += fails(() -> draws.follows(STANDARD)) ? 1 : 0;
            agreeAlarms += fails(() -> draws.agreesWith(other)) ? 1 : 0;
        }
        Assertions.assertThat(followAlarms).isBetween(1, SEEDS / 20);
        Assertions.assertThat(agreeAlarms).isBetween(1, SEEDS / 20);
    }

    @Test
    void aMeanOffByThreeTenthsOfAnSdIsCaught() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Marginal draws = chains(seed);
            double wrong = seed % 2 == 0 ? 0.3 : -0.3;
            Assertions.assertThat(fails(() -> assertThat(draws).hasMean(wrong)))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    @Test
    void everyKindOfAssertionCanFail() {
        MarginalAssert draws = assertThat(chains(1, 2_000, 0));
        assertThatThrownBy(() -> draws.hasSd(1.1)).hasMessageContaining("the sd to be 1.1");
        assertThatThrownBy(() -> draws.hasSd(-1)).hasMessageContaining("the sd to be -1");
        assertThatThrownBy(() -> draws.hasMean(Double.NaN)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> draws.hasQuantile(0.9, 1.5)).hasMessageContaining("0.9 quantile");
        assertThatThrownBy(() -> draws.hasProbability(x -> x > 3, 0)).hasMessageContaining("probability");
        assertThatThrownBy(() -> draws.follows(studentT(4, 0, 1))).hasMessageContaining("studentT");
        assertThatThrownBy(() -> draws.follows(halfNormal(1))).hasMessageContaining("never gives");
        assertThatThrownBy(() -> draws.agreesWith(chains(2).map(x -> x + 0.3))).hasMessageContaining("other draws");
        assertThatThrownBy(() -> draws.withFalseAlarmRate(5)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void drawsTooFewToTellFail() {
        assertThatThrownBy(() -> assertThat(chains(1, 20, 0)).hasMean(0)).hasMessageContaining("Too few");
        assertThatThrownBy(() -> assertThat(chains(1, 1_000, 0.99)).follows(STANDARD))
                .hasMessageContaining("Too few");
        MarginalAssert draws = assertThat(chains(1));
        assertThatThrownBy(() -> draws.hasProbability(x -> x > 4, 3.17e-5)).hasMessageContaining("Too few");
        assertThatThrownBy(() -> draws.hasQuantile(0.9999, 3.719)).hasMessageContaining("Too few");
        assertThatThrownBy(() -> assertThat(chains(1).map(x -> 0)).follows(bernoulli(1e-4)))
                .hasMessageContaining("Too few");
    }

    @Test
    void discreteQuantitiesHaveQuantilesAndDistributions() {
        MarginalAssert counts =
                assertThat(Marginal.of(new double[][] {poisson(3).sample(4_000, 1)}));
        counts.follows(poisson(3)).hasQuantile(0.5, 3).hasProbability(k -> k == 0, Math.exp(-3));
        assertThatThrownBy(() -> counts.follows(binomial(15, 0.24))).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> counts.hasQuantile(0.5, 4)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> assertThat(chains(1).map(Math::abs)).follows(poisson(1)))
                .hasMessageContaining("never gives");
    }

    @Test
    void aPosteriorIsTestedByNameOrHandleAndFailuresGiveTheNameAndTheSeed() {
        Model.Builder m = Model.builder();
        Vec p = m.prior("p", beta(1, 1), 2);
        Model model = m.likelihood("heads", binomial(10, p), new int[] {7, 2}).build();
        Posterior posterior = Mcmc.gibbs().seed(42).sample(model);
        assertThat(posterior)
                .follows("p[0]", beta(8, 4))
                .hasMean(p.at(1), 0.25)
                .hasProbability(p.at(0).gt(0.5), 1 - beta(8, 4).cdf(0.5))
                .agreesWith(Mcmc.nuts().seed(43).sample(model));
        assertThatThrownBy(() -> assertThat(posterior).hasMean(p.at(1), 0.3))
                .hasMessageContaining("For p[1]")
                .hasMessageContaining("The seed was 42.");
        Posterior other = Mcmc.gibbs().seed(44).sample(model.withData("heads", new double[] {7, 4}));
        assertThatThrownBy(() -> assertThat(posterior).agreesWith(other))
                .hasMessageContaining("For p[1]")
                .hasMessageContaining("seed 44");
    }
}
