package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.apache.commons.math3.special.Beta.logBeta;
import static org.apache.commons.math3.special.Gamma.digamma;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.distribution.Support;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values that round to a bound mislead neither their parents nor a function of them. */
class RoundingTest {
    static Stream<Sampler> engines() {
        return Stream.of(Mcmc.auto(), Mcmc.gibbs());
    }

    @ParameterizedTest
    @MethodSource("engines")
    void chancesThatAreAllOrNothing(Sampler engine) {
        var m = Model.builder();
        Real a = m.prior("a", exponential(1));
        int[] counts = IntStream.range(0, 12).map(i -> i % 2 * 10).toArray();
        Model model = m.likelihood("y", binomial(10, m.prior("p", beta(a, a), 12)), counts)
                .build();
        double exact = new Grid(0, 3, 30_000, x -> -x + 12 * (logBeta(x, x + 10) - logBeta(x, x))).mean(x -> x);
        assertEquals(0.0314, exact, 1e-4);
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(exact));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void ratesThatAreNearlyAllZero(Sampler engine) {
        var m = Model.builder();
        Real a = m.prior("a", exponential(1));
        int[] counts = Arrays.copyOf(new int[] {40, 2}, 200);
        Model model = m.likelihood("y", poisson(m.prior("rate", gamma(a, 0.1), 200)), counts)
                .build();
        double exact = new Grid(
                        0,
                        0.2,
                        20_000,
                        x -> -x
                                + 200 * x * Math.log(0.1 / 1.1)
                                + Gamma.logGamma(x + 40)
                                + Gamma.logGamma(x + 2)
                                - 2 * Gamma.logGamma(x))
                .mean(x -> x);
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(exact));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void sharesThatAreNearlyAllInOnePlace(Sampler engine) {
        var m = Model.builder();
        Real a = m.prior("a", exponential(1));
        for (int k = 0; k < 12; k++) {
            m.likelihood("y" + k, categorical(m.prior("p" + k, dirichlet(vec(a, a, a)))), new int[] {
                k % 3, k % 3, k % 3, k % 3
            });
        }
        Model model = m.build();
        double exact = new Grid(0, 5, 50_000, x -> -x + 12 * (logBeta(x + 4, 2 * x) - logBeta(x, 2 * x))).mean(x -> x);
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(exact));
    }

    @Test
    void theLogitOfAChanceThatRoundsToOne() {
        var m = Model.builder();
        Real p = m.prior("p", beta(0.01, 0.01));
        m.track("odds", log(p.div(p.neg().plus(1))));
        Model model = m.likelihood("y", binomial(10, p), 10).build();
        double exact = digamma(10.01) - digamma(0.01);
        for (Sampler engine : List.of(Mcmc.auto(), Mcmc.gibbs(), Mcmc.nuts(), Mcmc.metropolis(), Mcmc.tempering())) {
            inEverySeed(seed -> {
                Posterior posterior = engine.seed(seed).sample(model);
                assertThat(posterior.get(logit(p))).hasMean(exact);
                assertThat(posterior.get("odds")).hasMean(exact);
            });
        }
    }

    @Test
    void theLogOfARateThatRoundsToZero() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(0.001, 1));
        Model prior = m.build();
        Model model = m.likelihood("y", poisson(rate.times(3)), 0).build();
        inEverySeed(seed -> {
            assertThat(Mcmc.auto().seed(seed).sample(model).get(log(rate.times(4))))
                    .hasMean(digamma(0.001));
            assertThat(MonteCarlo.draws(1000).seed(seed).sample(prior).get(log(rate)))
                    .hasMean(digamma(0.001));
            assertThat(Mcmc.auto().seed(seed).keep(rate).sample(prior).get(log(rate)))
                    .hasMean(digamma(0.001));
        });
    }

    @Test
    void aDensityInPlainJavaThatPilesUpAtABoundIsRefused() {
        var m = Model.builder();
        m.prior("p", custom("piled", Support.interval(0, 1)).withLogDensity((x, none) -> -0.98 * Math.log1p(-x)));
        assertThatThrownBy(() -> Mcmc.auto().seed(1).sample(m.build())).hasMessageContaining("round");
    }
}
