package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;

import io.credence.distribution.Distribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.Target;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Models whose coordinates, units or starts are the library's job. */
class AwkwardModelsTest {
    static Stream<Named<BiConsumer<Model.Builder, Real>>> funnels() {
        return Stream.of(
                Named.of("walk", (m, sd) -> m.prior("x", randomWalk(normal(0, 1), normal(0, sd), 50))),
                Named.of("rows", (m, sd) -> {
                    Mat factor = diagonal(vec(sd, sd)).dot(m.prior("L", lkjCholesky(2, 2)));
                    m.prior("x", multivariateNormalCholesky(vec(1, 2), factor), 20);
                }),
                Named.of("field", (m, sd) -> {
                    Vec at = vec(0, 1, 2, 3, 4, 5, 6, 7, 8, 9);
                    Mat kernel = exp(
                            abs(repeatRows(at, 10).minus(repeatColumns(at, 10))).times(-0.2));
                    m.prior("x", multivariateNormal(new double[10], kernel.times(square(sd))));
                }));
    }

    /** Left centred, these need tens of thousands of sweeps. */
    @ParameterizedTest
    @MethodSource("funnels")
    void theFunnelOfAVectorFamilyIsOpened(BiConsumer<Model.Builder, Real> family) {
        var m = Model.builder();
        Real sd = m.prior("sd", logNormal(0, 2));
        family.accept(m, sd);
        assertThat(Mcmc.nuts().seed(1).maxDraws(2000).sample(m.build()).get(log(sd)))
                .hasMean(0)
                .hasSd(2);
    }

    /** Vague priors start these chains at log densities down to −1e60, from where every group looks well measured. */
    @Test
    void centringWaitsForTheChainsToArrive() {
        var m = Model.builder();
        Vec frailty = m.prior("u", normal(m.prior("a", normal(0, 100)), m.prior("tau", halfNormal(2))), 38);
        int[] patient =
                java.util.stream.IntStream.range(0, 76).map(row -> row / 2).toArray();
        Model model = m.likelihood(
                        "days",
                        weibull(m.prior("shape", gamma(1, 0.1)), exp(frailty.at(patient))),
                        exponential(0.01).sample(76, 1))
                .build();
        for (int seed = 0; seed < 3; seed++) {
            Mcmc engine = Mcmc.auto().seed(seed).maxDraws(3000);
            org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(() -> engine.sample(model));
        }
    }

    /** Drawn from its vague prior, the spread would start near 100, and every ability would shrink to match. */
    @Test
    void aVagueScaleOverManyNumbersStartsWhereItCanRecover() {
        var m = Model.builder();
        Vec ability = m.prior("ability", normal(0, 1), 300);
        Real spread = m.prior("spread", halfNormal(100));
        Model model = m.likelihood(
                        "right",
                        binomialLogit(5, ability.times(spread).plus(m.prior("ease", normal(0, 100)))),
                        betaBinomial(5, 4, 3).sample(300, 1))
                .build();
        for (int seed = 0; seed < 5; seed++) {
            Posterior first =
                    Mcmc.nuts().seed(seed).warmup(50).draws(10).unchecked().sample(model);
            org.assertj.core.api.Assertions.assertThat(first.probability(spread.lt(3)))
                    .isOne();
        }
    }

    /** Under a scale of 1e-17 the steps of this walk round to 0, which its prior would take for a perfect fit. */
    @Test
    void roundingIsNoModeOfAWalk() {
        var m = Model.builder();
        Real sd = m.prior("sd", halfNormal(1));
        Vec level = m.prior("level", randomWalk(normal(0, 10), normal(0, sd), 100));
        Model model = m.likelihood("y", studentT(4, level, 1), normal(5, 1).sample(100, 1))
                .build();
        Problem problem = Problem.of(model);
        Target target = problem.density().at(problem.point(Rng.of(1)));
        double[] position = normal(0, 1).sample(101, 2);
        position[1] = 0.5;
        position[0] = -10;
        double nearlyLevel = target.logDensity(position);
        for (int logSd = -11; logSd > -60; logSd--) {
            position[0] = logSd;
            org.assertj.core.api.Assertions.assertThat(target.logDensity(position))
                    .isLessThan(nearlyLevel);
        }
    }

    @Test
    void aRootThatUnderflowsCutsNothingOff() {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 1));
        m.factor("negligible", sqrt(exp(square(x).times(-1000))).times(x).times(1e-9));
        assertThat(Mcmc.nuts().seed(1).sample(m.build()).get(x)).hasMean(0).hasSd(1);
    }

    static Stream<Mcmc> engines() {
        return Stream.of(Mcmc.auto(), Mcmc.gibbs(), Mcmc.metropolis());
    }

    /** The mode at −4 holds a millionth of the mass. */
    @ParameterizedTest
    @MethodSource("engines")
    void aMinorModeDoesNotFailARun(Mcmc engine) {
        var m = Model.builder();
        Real x = m.prior("x", laplace(0, 10));
        m.factor("tilt", tanh(x).times(7)).likelihood("y", normal(square(x), 0.05), 16);
        for (int seed = 0; seed < 5; seed++) {
            assertThat(engine.seed(seed).sample(m.build()).get(square(x)))
                    .hasMean(16)
                    .hasSd(0.05);
        }
    }

    /** With two groups and flat priors, each group's rate is a gamma and each probability a beta. */
    @ParameterizedTest
    @MethodSource("engines")
    void aPredictorNearAMillionNeedsNoScaling(Mcmc engine) {
        followsTheFirstGroup(engine, eta -> poissonLog(eta), eta -> exp(eta), 12, Math.sqrt(12));
        followsTheFirstGroup(engine, eta -> binomialLogit(40, eta), eta -> invLogit(eta), 0.3, Math.sqrt(0.21 / 41));
    }

    private static void followsTheFirstGroup(
            Mcmc engine, Function<Vec, Distribution> family, Function<Real, Real> link, double mean, double sd) {
        var m = Model.builder();
        Vec eta = m.prior("a", flat()).plus(m.prior("b", flat()).times(new double[] {1e6, 2e6}));
        Posterior posterior = engine.seed(1)
                .sample(m.likelihood("y", family.apply(eta), new int[] {12, 25}).build());
        assertThat(posterior.get(link.apply(eta.at(0)))).hasMean(mean).hasSd(sd);
    }
}
