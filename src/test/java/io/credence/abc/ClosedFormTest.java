package io.credence.abc;

import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.junit.jupiter.api.Test;

/** About 150 checks of {@link Exact} in all, so a right library fails for under 1 in 50 choices of the seeds. */
@PropertyDefaults(tries = 2, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
class ClosedFormTest {
    private static Stream<Conjugate> everyKind(long seed) {
        Rng rng = Rng.of(seed);
        return Conjugate.kinds().stream().map(kind -> kind.apply(rng));
    }

    @Property(tries = 3)
    void rejectionMatchesEveryConjugatePosterior(@ForAll long seed) {
        everyKind(seed).forEach(one -> one.check(one.run(Abc.rejection(), 300_000)));
    }

    @Property
    void smcMatchesEveryConjugatePosterior(@ForAll long seed) {
        everyKind(seed).forEach(one -> one.check(one.run(Abc.smc(), 100_000)));
    }

    @Property(tries = 1)
    void mcmcMatchesEveryConjugatePosterior(@ForAll long seed) {
        everyKind(seed).forEach(one -> one.check(one.run(Abc.mcmc().draws(600), 100_000_000)));
    }

    @Property
    void syntheticLikelihoodMatchesWhereTheSummariesAreNormal(@ForAll long seed) {
        for (Conjugate one : List.of(Conjugate.normalMean(Rng.of(seed)), Conjugate.regression(Rng.of(seed)))) {
            one.check(one.run(Abc.syntheticLikelihood(60).draws(500), 100_000_000));
        }
    }

    @Property(tries = 5)
    void adjustmentIsExactForLinearNormalModelsEvenWhenHalfOfAllRunsAreKept(@ForAll long seed) {
        for (Conjugate one : List.of(Conjugate.normalMean(Rng.of(seed)), Conjugate.regression(Rng.of(seed)))) {
            one.check(one.run(Abc.rejection().draws(2_000), 4_000).adjusted());
        }
    }

    @Property
    void smoothingKeepsThePosteriorAndItsEffectiveSize(@ForAll long seed) {
        Conjugate coin = Conjugate.betaBinomial(Rng.of(seed));
        AbcPosterior smoothed = coin.run(Abc.rejection(), 0).smoothed(10_000);
        coin.check(smoothed);
        assertThat(Arrays.stream(smoothed.get("p").draws())
                        .filter(p -> p > 0 && p < 1)
                        .distinct()
                        .count())
                .isEqualTo(10_000);
        assertThat(smoothed.get("p").ess()).isLessThan(1_001);
    }

    @Property(tries = 10)
    void modelChoiceMatchesTheRatioOfBetaBinomialEvidences(
            @ForAll @IntRange(max = 12) int heads, @ForAll @DoubleRange(min = 1, max = 8) double a, @ForAll long seed) {
        Model vague = coin(1, 1, heads);
        Model sharp = coin(a, 3, heads);
        double evidence = CombinatoricsUtils.binomialCoefficientDouble(12, heads)
                * Math.exp(Beta.logBeta(a + heads, 15.0 - heads) - Beta.logBeta(a, 3));
        double exact = evidence / (evidence + 1.0 / 13);
        ModelChoice choice =
                Abc.rejection().threshold(0).draws(2_000).seed(seed).choose(vague, sharp);
        Estimate estimate = choice.probability(sharp);
        assertThat(estimate.value()).isCloseTo(exact, within(5 * estimate.standardError()));
        assertThat(estimate.value() + choice.probability(vague).value()).isCloseTo(1, within(1e-12));
        Exact.of(new BetaDistribution(1 + heads, 13 - heads))
                .check(choice.posterior(vague).get("p"));
    }

    @Test
    void theCheckCatchesAVarianceUsedAsAnSd() {
        var m = Model.builder();
        double variance = 2.25;
        m.likelihood("y", normal(m.prior("mu", uniform(-20, 20)), variance), 0.0);
        Marginal wrong =
                Abc.rejection().simulations(300_000).seed(1).sample(m.build()).get("mu");
        assertThatThrownBy(() -> Exact.of(new NormalDistribution(0, 1.5)).check(wrong))
                .hasMessageContaining("variance");
    }

    @Test
    void theCheckCatchesDroppedWeights() {
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", uniform(-50, 50)), 1), 0.0);
        AbcPosterior posterior = Abc.smc().draws(2_000).threshold(0.05).seed(1).sample(m.build());
        Exact exact = Exact.of(new NormalDistribution(0, 1));
        exact.check(posterior.get("mu"));
        double[] unweighted =
                Arrays.stream(posterior.particles()).mapToDouble(row -> row[0]).toArray();
        assertThatThrownBy(() -> exact.check(Marginal.of(new double[][] {unweighted})))
                .hasMessageContaining("variance");
    }

    private static Model coin(double a, double b, int heads) {
        var m = Model.builder();
        return m.likelihood("y", binomial(12, m.prior("p", beta(a, b))), heads).build();
    }
}
