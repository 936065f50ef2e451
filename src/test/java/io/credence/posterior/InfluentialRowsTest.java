package io.credence.posterior;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poissonLog;
import static io.credence.expr.Functions.cumulativeSum;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.expr.Vec;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A row that sways the fit is unreliable where the draws miss the fit without it, and the cause is named. */
class InfluentialRowsTest {
    @Test
    void aLowParetoKDoesNotPassARowWhoseRefitLeavesTheDraws() {
        var m = Model.builder();
        Model model = m.likelihood("y", poissonLog(m.prior("mu", normal(0, 10))), new int[] {0, 0, 0, 0, 0, 0, 0, 1})
                .build();
        // Draws that stop short of the far tail have bounded ratios, yet most of the mass without the 1 lies there.
        double[] mu = Arrays.stream(
                        Mcmc.auto().seed(1).draws(1_000).sample(model).get("mu").draws())
                .filter(value -> value > -5.5)
                .toArray();
        Draws draws = Draws.ofParameters(model, new double[][][] {{mu}}, Double.POSITIVE_INFINITY);
        Loo loo = Fit.posterior(model, draws, 0).loo();
        assertThat(loo.unreliable()).containsExactly("y[7]");
        assertThat(loo.toString()).contains("where there are no draws");
    }

    @Test
    void anInfluentialRowThatTheDrawsCoverIsReliableAndRight() {
        double[] y = IntStream.range(0, 20).mapToDouble(i -> i == 0 ? 4.5 : 0).toArray();
        var m = Model.builder();
        Model model =
                m.likelihood("y", normal(m.prior("mu", normal(0, 10)), 1), y).build();
        ExactLoo exact = ExactLoo.over(
                -2,
                2,
                mu -> Math.exp(-mu * mu / 200),
                (x, mu) -> Math.exp(-(x - mu) * (x - mu) / 2) / Math.sqrt(2 * Math.PI),
                y);
        inEverySeed(seed -> {
            Posterior fit = Mcmc.auto().seed(seed).sample(model);
            Loo loo = fit.loo();
            assertThat(loo.effectiveParameters()).isGreaterThan(0.5);
            assertThat(loo.unreliable()).isEmpty();
            exact.assertMatches(loo, ExactLoo.fewestEffectiveDraws(fit));
        });
    }

    @Test
    void aWalkThatIsWrittenAsItsStepsIsNotBlamedOnOutliers() {
        var m = Model.builder();
        Vec walk = cumulativeSum(m.prior("step", normal(0, 1), 25));
        double[] y = IntStream.range(0, 25).mapToDouble(Math::sin).toArray();
        Loo loo = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", normal(walk, 0.3), y).build())
                .loo();
        assertThat(loo.toString()).contains("unreliable", "randomWalk").doesNotContain("heavier tails");
    }
}
