package io.credence.abc;

import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.discreteUniform;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Functions;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;

class SmcTest {
    @Test
    void scalesFarApartDoNoHarm() {
        var m = Model.builder();
        m.likelihood("x", normal(m.prior("tiny", normal(0, 1e-9)), 1e-9), 1e-9);
        m.likelihood("y", normal(m.prior("huge", normal(0, 1e9)), 1e9), -1e9);
        AbcPosterior posterior = Abc.smc().simulations(100_000).seed(1).sample(m.build());
        Exact.byQuadrature(x -> Math.exp(-Math.pow(x * 1e9 - 0.5, 2)), -5e-9, 6e-9)
                .check(posterior.get("tiny"));
        Exact.byQuadrature(x -> Math.exp(-Math.pow(x / 1e9 + 0.5, 2)), -6e9, 5e9)
                .check(posterior.get("huge"));
    }

    /** Only the sum of 50 standard normals is seen, so each has mean 10/51 and variance 50/51. */
    @Test
    void fiftyParametersKeepUsableWeights() {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(0, 1), 50);
        Real total = Functions.sum(theta);
        AbcPosterior posterior = Abc.smc()
                .threshold(0.2)
                .seed(1)
                .sample(m.likelihood("y", normal(total, 1), 10.0).build());
        Exact.of(new NormalDistribution(500.0 / 51, Math.sqrt(50.0 / 51))).check(posterior.get(total));
        Exact.of(new NormalDistribution(10.0 / 51, Math.sqrt(50.0 / 51))).check(posterior.get("theta[49]"));
    }

    @Test
    void twentyFiveParticlesAreRightOnAverage() {
        var m = Model.builder();
        Model model =
                m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 0.5), 1.0).build();
        double[] pooled = IntStream.range(0, 200)
                .mapToDouble(seed -> Abc.smc()
                        .draws(25)
                        .threshold(0.05)
                        .threads(1)
                        .seed(seed)
                        .sample(model)
                        .get("mu")
                        .draws()[0])
                .toArray();
        Exact.of(new NormalDistribution(0.8, Math.sqrt(0.2))).check(Marginal.of(new double[][] {pooled}));
    }

    @Test
    void aPosteriorAgainstABoundIsRightAndAdjustmentStaysInside() {
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", uniform(0, 10)), 0.1), -0.1);
        AbcPosterior posterior = Abc.smc().threshold(0.01).seed(1).sample(m.build());
        Exact.byQuadrature(mu -> Math.exp(-50 * Math.pow(mu + 0.1, 2)), 0, 1).check(posterior.get("mu"));
        assertThat(Abc.rejection()
                        .simulations(10_000)
                        .seed(1)
                        .sample(m.build())
                        .adjusted()
                        .get("mu")
                        .quantile(0))
                .isPositive();
    }

    @Test
    void aDiscreteParameterMatchesEnumeration() {
        var m = Model.builder();
        Real n = m.prior("n", discreteUniform(0, 40));
        Model model = m.likelihood("y", binomial(n, 0.5), 3).build();
        // n − 3 counts the failures before a fourth success, apart from a tail of 1e-8 beyond 40.
        for (Abc engine : List.of(Abc.smc(), Abc.mcmc())) {
            AbcPosterior posterior = engine.threshold(0).seed(1).sample(model);
            assertThat(posterior.get(n).mean())
                    .isCloseTo(7, within(5 * posterior.get(n).mcse()));
            Estimate least = posterior.estimate(n.eq(3));
            assertThat(least.value()).isCloseTo(1.0 / 16, within(5 * least.standardError()));
            assertThat(Arrays.stream(posterior.adjusted().smoothed(2_000).get(n).draws()))
                    .allMatch(draw -> draw >= 3 && draw == Math.rint(draw));
        }
    }

    @Test
    void aBoundThatIsAParameterIsHonoured() {
        var m = Model.builder();
        Real top = m.prior("top", uniform(0, 2));
        Model model = m.likelihood("y", normal(m.prior("x", uniform(0, top)), 0.1), 0.5)
                .build();
        NormalDistribution x = new NormalDistribution(0.5, 0.1);
        for (Abc engine : List.of(Abc.smc(), Abc.mcmc())) {
            Exact.byQuadrature(at -> x.probability(0, at) / at, 0, 2)
                    .check(engine.threshold(0.02).seed(1).sample(model).get(top));
        }
    }

    @Test
    void bothModesKeepTheirShares() {
        var m = Model.builder();
        Real x = m.prior("x", normal(0.5, 2));
        AbcPosterior posterior = Abc.smc()
                .threshold(0.02)
                .seed(1)
                .sample(m.likelihood("y", normal(x.times(x), 0.1), 4.0).build());
        Exact exact =
                Exact.byQuadrature(at -> Math.exp(-Math.pow(at - 0.5, 2) / 8 - 50 * Math.pow(at * at - 4, 2)), -3, 3);
        exact.check(posterior.get(x));
        exact.check(posterior.smoothed(5_000).get(x));
    }

    @Test
    void eachModeIsAdjustedByItsOwnRegression() {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 5));
        m.likelihood("y", normal(Functions.abs(x), 0.1), 3.0);
        AbcPosterior loose = Abc.rejection().threshold(1).seed(1).sample(m.build());
        assertThat(loose.get(Functions.abs(x)).sd()).isGreaterThan(0.5);
        Exact.of(new NormalDistribution(300 / 100.04, Math.pow(100.04, -0.5)))
                .check(loose.adjusted().get(Functions.abs(x)));
    }

    /** The toy model of Sisson, Fan and Tanaka (2007), on which early ABC samplers lost the wide half. */
    @Test
    void aWideHalfOfThePosteriorIsNotLostToANarrowOne() {
        var m = Model.builder();
        Real x = m.prior("x", uniform(-10, 10));
        m.simulator(
                "y",
                (values, rng, out) -> out[0] = rng.nextGaussian(values.get(x), rng.nextBoolean() ? 1 : 0.1),
                new double[1]);
        Exact.byQuadrature(at -> Math.exp(-at * at / 2) + 10 * Math.exp(-50 * at * at), -7, 7)
                .check(Abc.smc().threshold(0.025).seed(1).sample(m.build()).get(x));
    }

    @Test
    void aCollapseComesWithTheLastSoundPopulation() {
        AtomicLong calls = new AtomicLong();
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        m.simulator(
                "y",
                (values, rng, out) -> out[0] = calls.incrementAndGet() > 1_000 ? Double.NaN : values.get(mu),
                new double[1]);
        ConvergenceException error = catchThrowableOfType(
                ConvergenceException.class,
                () -> Abc.smc().draws(100).simulations(5_000).seed(1).sample(m.build()));
        assertThat(error.posterior().get(mu).draws()).hasSize(100);
        assertThat(error.posterior().get(mu).sd()).isLessThan(0.2);
    }

    @Test
    void duplicatesDoNotCountAsEffectiveDraws() {
        var m = Model.builder();
        m.likelihood("y", normal(m.prior("mu", normal(0, 10)), 1), 0.0);
        AbcPosterior posterior = Abc.smc().threshold(0.1).seed(1).sample(m.build());
        assertThat(StatUtils.sum(posterior.weights())).isCloseTo(1, within(1e-12));
        assertThat(posterior.get("mu").ess())
                .isLessThanOrEqualTo(
                        Arrays.stream(posterior.get("mu").draws()).distinct().count());
    }
}
