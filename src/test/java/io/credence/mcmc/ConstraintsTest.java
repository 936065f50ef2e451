package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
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
        double exact = chanceOfSwitch(70);
        assertEquals(0.988, exact, 0.001);
        // A thousand draws are too few to tell so small a chance from 0.
        inEverySeed(seed -> assertThat(
                        engine.effectiveDraws(2000).seed(seed).sample(model).get(z))
                .hasProbability(value -> value == 1, exact));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void countsWithAKnownTotal(Mcmc engine) {
        var m = Model.builder();
        Real first = m.prior("first", poisson(30));
        Model model = m.likelihood(
                        "total",
                        bernoulli(first.plus(m.prior("second", poisson(10))).eq(25)),
                        1)
                .build();
        inEverySeed(
                seed -> assertThat(engine.seed(seed).sample(model).get(first)).follows(binomial(25, 0.75)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void countsWithATotalThatThePriorsNeverDraw(Mcmc engine) {
        var m = Model.builder();
        Real first = m.prior("first", poisson(30));
        Real total = first.plus(m.prior("second", poisson(65)));
        Model model = m.likelihood("total", bernoulli(total.eq(135)), 1).build();
        inEverySeed(
                seed -> assertThat(engine.seed(seed).sample(model).get(first)).follows(binomial(135, 30.0 / 95)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aNarrowWindowFarFromZero(Mcmc engine) {
        var m = Model.builder();
        Real centre = m.prior("centre", normal(0, 500));
        double[] y = {1000.1, 1000.4, 1000.2, 1000.9, 1000.7};
        Model model = m.likelihood("y", uniform(centre.minus(0.5), centre.plus(0.5)), y)
                .build();
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(centre))
                .follows(normal(0, 500).truncated(1000.4, 1000.6)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void valuesThatAreSeenRoundedDown(Mcmc engine) {
        double[] y = {70, 71, 69, 70, 72, 70, 68, 71, 70, 69};
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 100));
        Vec matches = floor(m.prior("w", normal(mu, 1), y.length)).eq(y);
        Model model = m.factor("rounded", log(matches)).build();
        var standard = new org.apache.commons.math3.distribution.NormalDistribution();
        Grid exact = new Grid(
                68,
                73,
                2_000,
                x -> Grid.logNormal(x, 0, 100)
                        + Arrays.stream(y)
                                .map(low -> Math.log(standard.probability(low - x, low + 1 - x)))
                                .sum());
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(mu)).hasMean(exact.mean(x -> x)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void conditionsThatAreJoinedAndNegated(Mcmc engine) {
        var m = Model.builder();
        Real a = m.prior("a", uniform(0, 1e6));
        Real b = m.prior("b", uniform(0, 1e6));
        Model model = m.likelihood("outside", bernoulli(max(a.lt(700_000), b.gt(700_001))), 0)
                .likelihood("ordered", bernoulli(a.lt(b).times(b.gt(0))), 1)
                .build();
        // The lesser of two uniform numbers lies a third of the way along.
        inEverySeed(seed -> assertThat(engine.seed(seed).sample(model).get(a)).hasMean(700_000 + 1.0 / 3));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void threeOfTwentyAreChosen(Mcmc engine) {
        var m = Model.builder();
        double[] chances =
                IntStream.range(0, 20).mapToDouble(i -> i == 0 ? 0.8 : 0.5).toArray();
        Vec chosen = m.prior("chosen", bernoulli(vec(chances)), 20);
        Model model = m.likelihood("three", bernoulli(sum(chosen).eq(3)), 1).build();
        // The first has 4 times the odds, and is in 171 of the sets, against 969 without it.
        inEverySeed(seed ->
                assertThat(engine.seed(seed).sample(model).get(chosen.at(0))).hasMean(684.0 / (684 + 969)));
    }

    @ParameterizedTest
    @MethodSource("engines")
    void sixSwitchesWithVagueCoefficients(Mcmc engine) {
        var m = Model.builder();
        Vec on = m.prior("on", bernoulli(0.5), 6);
        int[] successes = {50, 60, 63, 65, 66, 68};

        Model model = m.likelihood("y", binomialLogit(100, on.times(m.prior("b", normal(0, 10), 6))), successes)
                .build();
        inEverySeed(seed -> {
            Posterior posterior = engine.seed(seed).sample(model);
            for (int k = 0; k < 6; k++) {
                assertThat(posterior.get(on.at(k))).hasProbability(value -> value == 1, chanceOfSwitch(successes[k]));
            }
        });
    }

    private static double chanceOfSwitch(int successes) {
        double on = new Grid(
                        -3, 5, 8_000, b -> Grid.logNormal(b, 0, 10) + successes * b - 100 * Math.log1p(Math.exp(b)))
                .logIntegral();
        return 1 / (1 + Math.exp(-100 * Math.log(2) - on));
    }

    @Tag("thorough")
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
