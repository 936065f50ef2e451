package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Hard constraints get a starting point, and discrete values that must move together do. */
class ConstraintsTest {
    static Stream<Mcmc> engines() {
        return Stream.of(Mcmc.auto(), Mcmc.gibbs());
    }

    @ParameterizedTest
    @MethodSource("engines")
    void observedSignsGiveTheProbit(Mcmc engine) {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 2));
        int[] signs = IntStream.range(0, 60).map(i -> i < 42 ? 1 : 0).toArray();
        Model model = m.likelihood(
                        "y", bernoulli(m.prior("w", normal(mu, 1), 60).gt(0)), signs)
                .build();
        var standard = new org.apache.commons.math3.distribution.NormalDistribution();
        Grid exact = new Grid(
                -2,
                3,
                5_000,
                x -> Grid.logNormal(x, 0, 2)
                        + 42 * Math.log(standard.cumulativeProbability(x))
                        + 18 * Math.log(standard.cumulativeProbability(-x)));
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(mu)).hasMean(exact.mean(x -> x)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void twoCoinsThatAreSeenToBeEqual(Mcmc engine) {
        var m = Model.builder();
        Real a = m.prior("a", bernoulli(0.9));
        Model model = m.likelihood("same", bernoulli(a.eq(m.prior("b", bernoulli(0.5)))), 1)
                .build();
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(0.9));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void oneOfTwoRareCauses(Mcmc engine) {
        var m = Model.builder();
        Real a = m.prior("a", bernoulli(0.01));
        Model model = m.likelihood("either", bernoulli(max(a, m.prior("b", bernoulli(0.001)))), 1)
                .build();
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(0.01 / (1 - 0.99 * 0.999)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aSwitchAndItsCoefficient(Mcmc engine) {
        var m = Model.builder();
        Real z = m.prior("z", bernoulli(0.5));
        Model model = m.likelihood("y", binomialLogit(100, z.times(m.prior("b", normal(0, 10)))), 70)
                .build();
        double on = new Grid(-3, 5, 8_000, b -> Grid.logNormal(b, 0, 10) + 70 * b - 100 * Math.log1p(Math.exp(b)))
                .logIntegral();
        double exact = 1 / (1 + Math.exp(-100 * Math.log(2) - on));
        assertEquals(0.988, exact, 0.001);
        inEverySeed(
                seed -> assertThat(engine.seed(seed).sample(model).get(z)).hasProbability(value -> value == 1, exact));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aBirdThatIsSeenWasAlive(Mcmc engine) {
        int birds = 200;
        int years = 8;
        Rng rng = Rng.of(1);
        int[][] seen = new int[years][birds];
        for (int bird = 0; bird < birds; bird++) {
            for (int year = 1; year < years && rng.nextDouble() < 0.8; year++) {
                seen[year][bird] = rng.nextDouble() < 0.5 ? 1 : 0;
            }
        }
        var m = Model.builder();
        Real survival = m.prior("survival", uniform(0, 1));
        Vec alive = vec(new double[birds]).plus(1);
        for (int year = 1; year < years; year++) {
            alive = m.prior("alive" + year, bernoulli(alive.times(survival)), birds);
            m.likelihood("seen" + year, bernoulli(alive.times(0.5)), seen[year]);
        }
        Model model = m.build();
        Grid exact = new Grid(0, 1, 1_000, phi -> IntStream.range(0, birds)
                .mapToDouble(bird -> {
                    double living = 1;
                    double dead = 0;
                    for (int year = 1; year < years; year++) {
                        dead = (dead + living * (1 - phi)) * (1 - seen[year][bird]);
                        living *= phi * 0.5;
                    }
                    return Math.log(living + dead);
                })
                .sum());
        inEverySeed(seed ->
                assertThat(engine.seed(seed).sample(model).get(survival)).hasMean(exact.mean(phi -> phi)));
    }
}
