package io.credence.abc;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.cauchy;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfCauchy;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.math3.distribution.BetaDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@link Abc#auto} against known posteriors, within the error that it reports. */
class AutoTest {
    private static final Abc QUICK = Abc.auto().simulations(400).seed(1);
    private static final Abc AMPLE = Abc.auto().simulations(6_000).seed(1);

    /** One value, seen through normal noise of sd ½. */
    static Model blurred(Distribution prior, double observed) {
        var m = Model.builder();
        Real mu = m.prior("mu", prior);
        return m.simulator("y", (values, rng, out) -> out[0] = rng.nextGaussian(values.get(mu), 0.5), new double[] {
                    observed
                })
                .build();
    }

    /** To four of the errors that its effective draws imply, which must be few enough to mean something. */
    static void assertNear(Marginal learnt, double mean, double sd) {
        assertThat(learnt.ess()).as("effective draws").isGreaterThan(15);
        double error = 4 / Math.sqrt(learnt.ess());
        assertThat(learnt.mean()).as("mean").isCloseTo(mean, within(error * sd));
        assertThat(Math.log(learnt.sd() / sd)).as("log of the ratio of sds").isCloseTo(0, within(error));
    }

    @Test
    void itSpendsTheBudgetGivesDistinctDrawsAndSaysWhatItChose() {
        AtomicLong calls = new AtomicLong();
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 1));
        m.simulator(
                "y",
                (values, rng, out) -> {
                    calls.incrementAndGet();
                    out[0] = rng.nextGaussian(values.get(mu), 0.5);
                },
                new double[] {1});
        AbcPosterior posterior = QUICK.draws(2_501).sample(m.build());

        assertThat(calls.get()).isEqualTo(400).isEqualTo(posterior.simulations());
        assertThat(Arrays.stream(posterior.get("mu").draws()).distinct().count())
                .isEqualTo(2_501);
        assertNear(posterior.get("mu"), 0.8, Math.sqrt(0.2));
        assertThat(posterior.toString()).contains("2,501 draws from 400 simulations", "learnt the", "held-out");
    }

    @Test
    void dataWithADensityAreUsedExactly() {
        double[] many = normal(2, 1).sample(400, 1);
        var m = Model.builder();
        Real known = m.prior("known", normal(0, 100));
        Real other = m.prior("other", normal(0, 100));
        m.likelihood("many", normal(known, 1), many);
        m.simulator(
                "sum",
                (values, rng, out) -> out[0] = rng.nextGaussian(values.get(known) + values.get(other), 0.1),
                new double[] {5});
        AbcPosterior posterior = QUICK.sample(m.build());

        double mean = Arrays.stream(many).average().orElseThrow();
        assertNear(posterior.get("known"), mean, 0.05);
        assertNear(posterior.get("other"), 5 - mean, Math.hypot(0.05, 0.1));
        assertThat(posterior.toString()).contains("exact likelihood of many", "1 summary value");
    }

    @Test
    void dataFarFromZeroKeepTheirDetail() {
        assertNear(
                QUICK.simulations(250)
                        .sample(blurred(normal(1e10, 1), 1e10 + 2))
                        .get("mu"),
                1e10 + 1.6,
                Math.sqrt(0.2));
    }

    @Test
    void aFunnelKeepsItsNeck() {
        var m = Model.builder();
        Vec effects = m.prior("effect", normal(m.prior("mu", normal(0, 5)), m.prior("tau", halfCauchy(5))), 8);
        double[] seen = {28, 8, -3, 7, -1, 1, 18, 12};
        double[] errors = {15, 10, 16, 11, 9, 11, 10, 18};
        AbcPosterior posterior = QUICK.sample(
                m.likelihood("y", normal(effects, vec(errors)), seen).build());

        assertThat(posterior.simulations()).isZero();
        Exact.byQuadrature(
                        tau -> {
                            // The effects and their mean integrate out.
                            double precision = 1 / 25.0;
                            double pull = 0;
                            double log = -Math.log1p(tau * tau / 25);
                            for (int i = 0; i < seen.length; i++) {
                                double variance = errors[i] * errors[i] + tau * tau;
                                precision += 1 / variance;
                                pull += seen[i] / variance;
                                log -= (Math.log(variance) + seen[i] * seen[i] / variance) / 2;
                            }
                            return Math.exp(log + (pull * pull / precision - Math.log(precision)) / 2);
                        },
                        0,
                        80)
                .check(posterior.get("tau"));
    }

    @Test
    void exactMatchesAreKeptAsTheyAre() {
        var m = Model.builder();
        Real p = m.prior("p", beta(1, 1));
        m.simulator("heads", (values, rng, out) -> out[0] = rng.nextBinomial(1, values.get(p)), new double[] {1});
        AbcPosterior posterior = QUICK.simulations(600).draws(120).sample(m.build());

        assertThat(posterior.toString()).contains("matched the observation exactly");
        assertNear(posterior.get("p"), 2.0 / 3, Math.sqrt(1.0 / 18));
    }

    @Test
    void aPriorThatOnlyDrawsIsLearntInOneRound() {
        record OnlyDraws() implements Distribution {
            @Override
            public Support support() {
                return Support.real();
            }

            @Override
            public Expr draw(Noise noise) {
                return noise.normal();
            }
        }
        assertNear(QUICK.sample(blurred(new OnlyDraws(), 1)).get("mu"), 0.8, Math.sqrt(0.2));
    }

    @Test
    void anObservationBeyondEverySimulationIsRefused() {
        Model far = blurred(uniform(0, 1), 40);
        assertThatThrownBy(() -> QUICK.simulations(200).sample(far))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("value 0 among the summaries of y");
        assertThat(QUICK.simulations(200).unchecked().sample(far).get("mu").draws())
                .hasSize(1_000);
    }

    @Test
    void soIsOneThatIsStrangeOnlyInCombination() {
        var m = Model.builder();
        Real angle = m.prior("angle", uniform(0, 2 * Math.PI));
        m.simulator(
                "point",
                (values, rng, out) -> {
                    out[0] = rng.nextGaussian(Math.cos(values.get(angle)), 0.03);
                    out[1] = rng.nextGaussian(Math.sin(values.get(angle)), 0.03);
                },
                new double[] {0, 0});
        assertThatThrownBy(() -> QUICK.simulations(250).sample(m.build()))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining("outside what the model simulates");
    }

    @Test
    void aSimulatorThatAlwaysFailsIsNamedAsTheCause() {
        var m = Model.builder();
        m.prior("mu", normal(0, 1));
        Model model =
                m.simulator("y", (values, rng, out) -> {}, new double[] {1}).build();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QUICK.sample(model))
                .withMessageContaining("400 of 400 simulations failed");
    }

    @Test
    void settingsThatDoNotApplyAreRefused() {
        Model model = blurred(normal(0, 1), 1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QUICK.threshold(1))
                .withMessageContaining("no threshold");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QUICK.simulations(99).sample(model))
                .withMessageContaining("100");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Abc.smc().train(model))
                .withMessageContaining("Abc.auto()");
    }

    @Test
    @Tag("thorough")
    void countsGiveTheirConjugatePosterior() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 0.5));
        m.simulator(
                "y",
                (values, rng, out) -> Arrays.setAll(out, i -> rng.nextPoisson(values.get(rate))),
                new double[] {3, 5, 4, 2, 6});
        Exact.of(new GammaDistribution(22, 1 / 5.5))
                .check(AMPLE.sample(m.build()).get("rate"));
    }

    @Test
    @Tag("thorough")
    void aPosteriorMayLeanOnABound() {
        var m = Model.builder();
        Real p = m.prior("p", beta(1, 1));
        m.simulator("heads", (values, rng, out) -> out[0] = rng.nextBinomial(200, values.get(p)), new double[] {199});
        Exact.of(new BetaDistribution(200, 2)).check(AMPLE.sample(m.build()).get("p"));
    }

    @Test
    @Tag("thorough")
    void roundsCloseInFromAVaguePrior() {
        Exact.of(new NormalDistribution(3, 0.5))
                .check(AMPLE.sample(blurred(cauchy(0, 10_000), 3)).get("mu"));
    }

    @Test
    @Tag("thorough")
    void thePosteriorIsConditionalOnSuccess() {
        var m = Model.builder();
        Real mu = m.prior("mu", normal(0, 2));
        m.simulator(
                "y",
                (values, rng, out) -> out[0] = rng.nextDouble() * (1 + Math.exp(3 * values.get(mu))) < 1
                        ? rng.nextGaussian(values.get(mu), 1)
                        : Double.NaN,
                new double[] {0.5});
        AbcPosterior posterior = AMPLE.sample(m.build());
        assertThat(posterior.failures()).isPositive();
        Exact.byQuadrature(x -> Math.exp(-x * x / 8 - (x - 0.5) * (x - 0.5) / 2) / (1 + Math.exp(3 * x)), -8, 8)
                .check(posterior.get("mu"));
    }

    @Test
    @Tag("thorough")
    void aDiscreteSwitchWeighsTwoModes() {
        var m = Model.builder();
        Real on = m.prior("on", bernoulli(0.3));
        Real mu = m.prior("mu", normal(0, 1));
        m.simulator(
                "y",
                (values, rng, out) -> out[0] = rng.nextGaussian(3 * values.get(on) + values.get(mu), 0.5),
                new double[] {1.8});
        double odds = 0.3 / 0.7 * Math.exp((1.8 * 1.8 - 1.2 * 1.2) / 2.5);
        assertNear(AMPLE.sample(m.build()).get("on"), odds / (1 + odds), Math.sqrt(odds) / (1 + odds));
    }

    @Test
    @Tag("thorough")
    void aRawSeriesNeedsNoSummaries() {
        double[] series = new double[300];
        autoregress(0.6, 1.5, Rng.of(1), series);
        var m = Model.builder();
        Real slope = m.prior("slope", uniform(-1, 1));
        Real sd = m.prior("sd", logNormal(0, 1));
        Model priors = m.build();
        Model simulated = priors.toBuilder()
                .simulator("y", (values, rng, out) -> autoregress(values.get(slope), values.get(sd), rng, out), series)
                .build();
        Model written = priors.toBuilder()
                .likelihood(
                        "y",
                        normal(vec(Arrays.copyOf(series, 299)).times(slope), sd),
                        Arrays.copyOfRange(series, 1, 300))
                .build();
        assertAgree(simulated, written);
    }

    @Test
    @Tag("thorough")
    void norDoExchangeableRowsWithHeavyTails() {
        double[] rows = cauchy(2, 1).sample(50, 1);
        var m = Model.builder();
        Real centre = m.prior("centre", normal(0, 10));
        Real scale = m.prior("scale", uniform(0, 10));
        Model priors = m.build();
        Model simulated = priors.toBuilder()
                .simulator(
                        "y",
                        (values, rng, out) -> Arrays.setAll(
                                out,
                                i -> values.get(centre) + values.get(scale) * rng.nextGaussian() / rng.nextGaussian()),
                        rows)
                .exchangeable("y")
                .build();
        assertAgree(
                simulated,
                priors.toBuilder().likelihood("y", cauchy(centre, scale), rows).build());
    }

    private static void assertAgree(Model simulated, Model written) {
        Posterior exact = Mcmc.auto().seed(1).sample(written);
        Posterior learnt = AMPLE.sample(simulated);
        exact.names()
                .forEach(name -> assertNear(
                        learnt.get(name),
                        exact.get(name).mean(),
                        exact.get(name).sd()));
    }

    static void autoregress(double slope, double sd, Rng rng, double[] out) {
        Arrays.setAll(out, t -> t == 0 ? 0 : rng.nextGaussian(slope * out[t - 1], sd));
    }
}
