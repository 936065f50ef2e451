package io.credence.posterior;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.discreteUniform;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.pareto;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.vec;
import static io.credence.posterior.ExactLoo.looOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A row that alone keeps the posterior out of some region is unreliable, and no other row is. */
class BlindSpotsTest {
    private static final double[] Y = {1, 2, 3, 2.5, 1.2, 30};

    private static Posterior fit(long seed, Consumer<Model.Builder> statements) {
        var m = Model.builder();
        statements.accept(m);
        return Mcmc.gibbs().seed(seed).sample(m.build());
    }

    /** The rows that are unreliable for this reason, whatever the Pareto fit says of the others. */
    private static List<Integer> blind(long seed, Consumer<Model.Builder> statements) {
        double[] k = looOf(fit(seed, statements)).paretoK();
        return IntStream.range(0, k.length)
                .filter(row -> k[row] == Double.POSITIVE_INFINITY)
                .boxed()
                .toList();
    }

    private static void assertLargestSetsTheBound(long seed) {
        Posterior fit = fit(seed, m -> m.likelihood("y", uniform(0, m.prior("u", pareto(1, 1))), Y));
        Loo loo = fit.loo();
        assertThat(loo.unreliable()).containsExactly("y[5]");
        assertThat(loo.toString()).contains("unreliable", "y[5]", "bound");
        ExactLoo exact = ExactLoo.over(30, 600, u -> 1 / (u * u), (y, u) -> 1 / u, Y);
        IntStream.range(0, 5)
                .forEach(row -> exact.assertMatches(loo, row, fit.get("u").ess()));
    }

    private static void assertEveryKindIsFound(long seed) {
        assertThat(blind(seed, m -> m.likelihood("y", pareto(m.prior("least", uniform(0, 5)), 1), Y)))
                .as("a lower bound")
                .containsExactly(0);
        assertThat(blind(
                        seed,
                        m -> m.likelihood(
                                "y",
                                uniform(m.prior("a", uniform(-50, 5)), m.prior("b", uniform(5, 90))),
                                new double[] {-9, 2, 3, 30})))
                .as("both bounds")
                .containsExactly(0, 3);
        assertThat(blind(seed, m -> m.likelihood("y", binomial(m.prior("n", poisson(5)), 0.9), new int[] {4, 5, 9, 4})))
                .as("a number of trials")
                .containsExactly(2);
        assertThat(blind(
                        seed,
                        m -> m.likelihood(
                                "y",
                                discreteUniform(real(1), m.prior("n", discreteUniform(1, 500))),
                                new int[] {12, 90, 33, 41, 7})))
                .as("serial numbers")
                .containsExactly(1);
        assertThat(blind(
                        seed,
                        m -> m.likelihood(
                                "y", normal(m.prior("x", uniform(0, m.prior("u", uniform(1, 60))), 6), 0.01), Y)))
                .as("a bound on latent values")
                .containsExactly(5);
        assertThat(blind(
                        seed,
                        m -> m.likelihood(
                                "y",
                                normal(
                                        vec(new double[] {1, 2, 3, 4})
                                                .gt(m.prior("step", uniform(0, 5)))
                                                .times(20),
                                        1),
                                new double[] {0, 0, 20, 20})))
                .as("the rows beside a step")
                .containsExactly(1, 2);
        assertThat(blind(
                        seed,
                        m -> m.likelihood(
                                "y",
                                normal(m.prior("z", bernoulli(0.5)).times(vec(new double[] {0.1, 20, 0.1})), 1),
                                new double[] {0, 20, 0})))
                .as("a switch that one row settles")
                .containsExactly(1);
    }

    @Test
    void theLargestDatumSetsAUniformsBound() {
        assertLargestSetsTheBound(1);
    }

    @Test
    void everyKindOfBoundIsFound() {
        assertEveryKindIsFound(1);
    }

    @Test
    void aLastSightingAloneShowsThatAnAnimalWasAliveBefore() {
        var m = Model.builder();
        Real alive = real(1);
        Mcmc sampler = Mcmc.gibbs().unchecked().draws(500).seed(1);
        int[] seen = {1, 0, 0, 1};
        for (int t = 0; t < seen.length; t++) {
            alive = m.prior("alive" + t, bernoulli(alive.times(0.7)));
            m.likelihood("y" + t, bernoulli(alive.times(0.5)), seen[t]);
            sampler = sampler.init(alive, 1);
        }
        assertThat(looOf(sampler.sample(m.build())).unreliable()).containsExactly("y3");
    }

    private static void assertSoundModelsAreSpared(long seed) {
        assertThat(blind(seed, m -> m.likelihood("y", uniform(0, m.prior("u", pareto(1, 1))), new double[] {1, 3, 3})))
                .as("a tie at the bound")
                .isEmpty();
        assertThat(blind(
                        seed,
                        m -> m.likelihood("y", binomial(m.prior("n", poisson(50)), 0.3), new int[] {14, 20, 12, 16})))
                .as("a bound far from the mass")
                .isEmpty();
        assertThat(blind(seed, m -> {
                    Vec late = vec(IntStream.range(0, 16).asDoubleStream().toArray())
                            .ge(m.prior("change", discreteUniform(1, 15)));
                    m.likelihood("y", poisson(m.prior("rate", gamma(2, 1), 2).at(late)), new int[] {
                        4, 5, 4, 1, 3, 4, 6, 3, 2, 0, 1, 1, 0, 2, 0, 1
                    });
                }))
                .as("a change point among counts")
                .isEmpty();
        assertThat(blind(seed, m -> {
                    Vec z = m.prior("z", bernoulli(m.prior("p", beta(2, 2))), 3);
                    m.likelihood(
                            "y", normal(z.at(new int[] {0, 0, 1, 1, 2, 2}).times(9), 1), new double[] {0, 1, 9, 8, 0, -1
                            });
                }))
                .as("labels that two rows agree on")
                .isEmpty();
    }

    @Test
    void jumpsThatHideNothingAreLeftAlone() {
        assertSoundModelsAreSpared(1);
    }

    @Test
    @Tag("thorough")
    void everySeedFindsTheSameRows() {
        LongStream.rangeClosed(1, 20).forEach(seed -> {
            assertLargestSetsTheBound(seed);
            assertEveryKindIsFound(seed);
            assertSoundModelsAreSpared(seed);
        });
    }
}
