package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under every kind of plan, a posterior with a mode on each side of x = 0 gives each its weight. */
class HiddenModesTest {
    /** The rest of the model reads only x², which it holds near {@code square}. */
    record Case(String name, Mcmc engine, double square, BiConsumer<Model.Builder, Real> rest) {
        Model model() {
            var m = Model.builder();
            rest.accept(m, m.prior("x", normal(1, 3)));
            return m.build();
        }

        /** The prior's odds at ±√square. Over the width of these modes they change by under 0.001. */
        double chanceOfPositive() {
            return 1 / (1 + Math.exp(-2 * Math.sqrt(square) / 9));
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> cases() {
        BiConsumer<Model.Builder, Real> squared = (m, x) -> m.likelihood("y", normal(square(x), 0.5), 16);
        return List.of(
                new Case("auto", Mcmc.auto(), 16, squared),
                new Case("one chain", Mcmc.auto().chains(1), 16, squared),
                new Case("gibbs", Mcmc.gibbs(), 16, (m, x) -> m.likelihood("y", normal(square(x), 0.05), 16)),
                new Case("metropolis", Mcmc.metropolis(), 16, squared),
                new Case("nuts", Mcmc.nuts(), 16, squared),
                new Case(
                        "plain Java",
                        Mcmc.auto(),
                        16,
                        (m, x) -> m.likelihood("y", normal(apply(v -> v[0] * v[0], x), 0.5), 16)),
                new Case(
                        "integrated out",
                        Mcmc.auto(),
                        16,
                        (m, x) -> m.likelihood(
                                "y", normal(m.prior("u", normal(square(x), 0.5), 12), 1), Grid.data(12, 16, 1))),
                new Case("hierarchy", Mcmc.auto(), 16, (m, x) -> {
                    Vec u = m.prior("u", normal(square(x).div(4), m.prior("tau", halfNormal(0.3))), 60);
                    m.likelihood(
                            "y",
                            poissonLog(u),
                            Arrays.stream(Grid.data(60, 4, 0.25))
                                    .map(v -> Math.rint(Math.exp(v)))
                                    .toArray());
                }),
                new Case("many numbers", Mcmc.nuts(), 16, squared.andThen((m, x) -> m.prior("u", normal(0, 1), 60))),
                new Case("labels", Mcmc.auto(), 16, (m, x) -> {
                    Vec z = m.prior("z", bernoulli(0.5), 30);
                    m.likelihood(
                            "y",
                            normal(z.times(10).plus(square(x)), 1),
                            DoubleStream.concat(
                                            Arrays.stream(Grid.data(15, 16, 1)), Arrays.stream(Grid.data(15, 26, 1)))
                                    .toArray());
                }));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void bothModesGetTheirWeight(Case trap) {
        Model model = trap.model();
        inEverySeed(seed -> assertThat(trap.engine().seed(seed).sample(model).get("x"))
                .hasProbability(x -> x > 0, trap.chanceOfPositive()));
    }

    @Test
    void modesInAPositiveParameter() {
        var m = Model.builder();
        Real rate = m.prior("rate", logNormal(0.2, 2));
        Model model = m.likelihood("y", normal(square(log(rate)), 0.02), 4).build();
        inEverySeed(seed -> assertThat(Mcmc.gibbs().seed(seed).sample(model).get(rate))
                .hasProbability(r -> r > 1, 1 / (1 + Math.exp(-0.2))));
    }

    @Test
    void aMinorModeOfAProduct() {
        var m = Model.builder();
        Real a = m.prior("a", normal(0.5, 1));
        Model model = m.likelihood("y", normal(a.times(m.prior("b", normal(0.5, 1))), 0.2), 4)
                .build();
        double exact = new Grid(
                        -10, 10, 20_000, x -> Grid.logNormal(x, 0.5, 1) + Grid.logNormal(4, x / 2, Math.hypot(x, 0.2)))
                .probability(x -> x < 0);
        assertEquals(0.016, exact, 0.001);
        for (Mcmc engine : List.of(Mcmc.auto(), Mcmc.nuts(), Mcmc.gibbs())) {
            inEverySeed(
                    seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasProbability(x -> x < 0, exact));
        }
    }

    @Test
    void oneModeAcrossTheSeamOfACircle() {
        var m = Model.builder();
        Real angle = m.prior("angle", uniform(-Math.PI, Math.PI));
        Model model = m.likelihood("y", vonMises(angle, 200), new double[] {3.1, -3.13})
                .build();
        Grid exact = new Grid(-Math.PI, Math.PI, 100_000, t -> 200 * (Math.cos(t - 3.1) + Math.cos(t + 3.13)));
        inEverySeed(seed -> assertThat(Mcmc.auto().seed(seed).sample(model).get(angle))
                .hasProbability(t -> t > 0, exact.probability(t -> t > 0))
                .hasProbability(t -> Math.abs(t) > 3.1, exact.probability(t -> Math.abs(t) > 3.1)));
    }

    @Test
    void aFrequencyAmongManyFalseOnes() {
        double[] times = uniform(0, 30).sample(40, 1);
        double[] noise = normal(0, 0.5).sample(40, 2);
        double[] y = IntStream.range(0, 40)
                .mapToDouble(i -> Math.sin(7.3 * times[i]) + noise[i])
                .toArray();
        var m = Model.builder();
        Real frequency = m.prior("frequency", uniform(0, 10));
        Model model =
                m.likelihood("y", normal(sin(frequency.times(times)), 0.5), y).build();
        Grid exact = new Grid(0, 10, 50_000, w -> IntStream.range(0, 40)
                .mapToDouble(i -> Grid.logNormal(y[i], Math.sin(w * times[i]), 0.5))
                .sum());
        inEverySeed(seed ->
                assertThat(Mcmc.auto().seed(seed).sample(model).get(frequency)).hasMean(exact.mean(w -> w)));
    }

    @Test
    void manyShallowModesNeedNoJumps() {
        var m = Model.builder();
        Vec effects = m.prior("e", mixture(vec(0.5, 0.5), normal(0, 0.1), normal(0, 2)), 6);
        double[] y = {2.2, -2.5, 2.4, 2.0, -2.1, 2.6};
        Model model = m.likelihood("y", normal(effects.plus(m.prior("mu", normal(0, 0.001))), 1), y)
                .build();
        double spike = Math.exp(Grid.logNormal(2.2, 0, Math.sqrt(1.01)));
        double slab = Math.exp(Grid.logNormal(2.2, 0, Math.sqrt(5)));
        inEverySeed(seed -> assertThat(Mcmc.auto().seed(seed).sample(model).get(effects.at(0)))
                .hasMean(2.2 * (spike * 0.01 / 1.01 + slab * 0.8) / (spike + slab)));
    }

    private static Model exchangeableComponents(int count) {
        var m = Model.builder();
        Vec mu = m.prior("mu", normal(0, 20), count);
        double[] y = IntStream.range(0, count)
                .mapToObj(k -> Grid.data(30, 8 * k, 1))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        Distribution[] parts =
                IntStream.range(0, count).mapToObj(k -> normal(mu.at(k), 1)).toArray(Distribution[]::new);
        return m.likelihood("y", mixture(softmax(vec(new double[count])), parts), y)
                .build();
    }

    @Test
    void aFewExchangeableLabelsAreAllEquallyLikely() {
        Model model = exchangeableComponents(3);
        inEverySeed(seed -> assertThat(Mcmc.auto().seed(seed).sample(model).get("mu[0]"))
                .hasProbability(mu -> mu < 4, 1.0 / 3)
                .hasProbability(mu -> mu > 12, 1.0 / 3));
    }

    @Test
    void manyExchangeableLabelsAreNamedAsLabelSwitching() {
        assertThatThrownBy(() -> Mcmc.auto().seed(1).sample(exchangeableComponents(5)))
                .hasMessageContaining("label switching")
                .hasMessageContaining("ordered");
    }
}
