package io.credence.posterior;

import static io.credence.Refusals.assertRefused;
import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomial;
import static io.credence.distribution.Distributions.cauchy;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.halfCauchy;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.inverseGamma;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.studentT;
import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.invLogit;
import static io.credence.expr.Functions.max;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.vec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.plot.Report;
import io.credence.testing.PosteriorAssertions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A mean that a few draws decide is refused, and that of an ordinary skewed quantity is not. */
class HeavyTailsTest {
    /** Four of 60 visitors buy. The tail of sigma outweighs its prior, so expected revenue has no mean. */
    private static Model shop() {
        var m = Model.builder();
        Real buys = m.prior("buys", beta(1, 1));
        Real mu = m.prior("mu", normal(0, 10));
        Real sigma = m.prior("sigma", halfNormal(5));
        m.track("revenue", buys.times(exp(mu.plus(square(sigma).div(2)))));
        m.likelihood("buyers", binomial(60, buys), 4);
        return m.likelihood("spent", logNormal(mu, sigma), new double[] {12, 85, 30, 140})
                .build();
    }

    private static void assertRevenueIsRefused(long seed) {
        Model model = shop();
        Posterior fit = Mcmc.auto().seed(seed).sample(model);
        Marginal revenue = fit.get("revenue");
        List<Runnable> figures =
                List.of(revenue::mean, revenue::sd, revenue::mcse, () -> fit.estimate(model.real("revenue")));
        figures.forEach(figure -> assertThatIllegalStateException()
                .isThrownBy(figure::run)
                .withMessageContainingAll("revenue", "a few extreme draws", "quantile"));
        PosteriorAssertions.assertThat(fit).hasMean("buys", 5.0 / 62);
    }

    @Test
    void expectedRevenueFromFewBuyersHasNoMean() {
        assertRevenueIsRefused(1);
    }

    @Test
    @Tag("thorough")
    void expectedRevenueHasNoMeanInAnySeed() {
        LongStream.rangeClosed(1, 20).forEach(HeavyTailsTest::assertRevenueIsRefused);
    }

    @Test
    void tablesAndPagesShowTheRefusalAndAllElse() {
        Posterior fit = Mcmc.auto().seed(1).sample(shop());
        Marginal revenue = fit.get("revenue");
        assertThat(fit.toString().lines().filter(line -> line.contains("heavy-tailed")))
                .singleElement()
                .asString()
                .startsWith("revenue");
        assertThat(Report.of(fit).html()).contains("heavy-tailed");
        MarginalSummary row = fit.summary().get(fit.names().indexOf("revenue"));
        assertThat(List.of(row.mean(), row.sd(), row.mcse())).containsOnly(Double.NaN);
        assertThat(row.median()).isEqualTo(revenue.quantile(0.5));
        double plainMean = Arrays.stream(revenue.draws()).average().orElseThrow();
        assertThat(revenue.unchecked().mean()).isCloseTo(plainMean, within(1e-9 * plainMean));
    }

    @Test
    void theVerdictDoesNotDependOnUnitsOrSign() {
        Marginal revenue = Mcmc.auto().seed(1).sample(shop()).get("revenue");
        for (double unit : new double[] {1e-200, -1, 1e30}) {
            assertThat(revenue.map(x -> unit * (x + 1e6)).hasReliableMean()).isFalse();
        }
        assertThat(revenue.map(Math::log).hasReliableMean()).isTrue();
    }

    @Test
    void aCauchyKeepsItsQuantilesAndProbabilities() {
        var m = Model.builder();
        Real x = m.prior("x", cauchy(0, 1));
        Posterior fit = Mcmc.auto().effectiveDraws(20_000).seed(1).sample(m.build());
        assertThat(fit.get(x).hasReliableMean()).isFalse();
        PosteriorAssertions.assertThat(fit.get(x)).hasQuantile(0.25, -1).hasQuantile(0.75, 1);
        PosteriorAssertions.assertThat(fit).hasProbability(x.gt(10), Math.atan(0.1) / Math.PI);
    }

    @Test
    void monteCarloRefusesWhatHasNoMeanOnAnyNumberOfThreads() {
        for (int threads : new int[] {1, 3}) {
            MonteCarlo sampler = MonteCarlo.draws(100_000).seed(1).threads(threads);
            assertRefused(() -> sampler.expectation(cauchy(0, 1), x -> x), "a few extreme draws");
            assertRefused(() -> sampler.integral(x -> 1 / x, 0, 1), "a few extreme draws");
        }
    }

    @Test
    void monteCarloGivesRareAndSkewedExpectations() {
        MonteCarlo sampler = MonteCarlo.draws(100_000).seed(1);
        assertNear(sampler.expectation(gamma(0.001, 1), x -> x), 0.001);
        assertNear(sampler.expectation(logNormal(0, 1.5), x -> x), Math.exp(1.125));
        assertNear(sampler.expectation(normal(0, 1), x -> x > 3 ? x : 0), Math.exp(-4.5) / Math.sqrt(2 * Math.PI));
        assertNear(sampler.integral(x -> Math.exp(-x * x), -1_000, 1_000), Math.sqrt(Math.PI));
    }

    private static void assertNear(Estimate estimate, double exact) {
        assertThat(estimate.value()).isCloseTo(exact, within(4.5 * estimate.standardError()));
    }

    private static Model skewed() {
        var m = Model.builder();
        m.prior("scale", logNormal(0, 1));
        m.prior("wide scale", logNormal(0, 1.5));
        m.prior("small shape", gamma(0.01, 1));
        m.prior("vague precision", gamma(0.001, 0.001));
        m.prior("variance", inverseGamma(2.1, 1));
        m.prior("t", studentT(2.5, 0, 1));
        Real z = m.prior("z", normal(0, 1));
        Real included = m.prior("included", bernoulli(0.02));
        m.track("rare event", z.gt(3));
        m.track("rare loss", max(z.minus(2.5), real(0)));
        m.track("slab or nothing", included.times(z));
        m.track("slab or spike", included.plus(0.001).times(z));
        m.track("remote probability", invLogit(z.times(4).minus(20)));
        m.prior("funnel", normal(0, exp(m.prior("v", normal(0, 3)).div(2))));
        return m.build();
    }

    private static Model schools() {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 5)), m.prior("tau", halfCauchy(5))), 8);
        Vec errors = vec(new double[] {15, 10, 16, 11, 9, 11, 10, 18});
        return m.likelihood("y", normal(theta, errors), new double[] {28, 8, -3, 7, -1, 1, 18, 12})
                .build();
    }

    private static List<String> refusedIn(int seeds) {
        List<String> refused = new ArrayList<>();
        for (Model model : List.of(skewed(), schools())) {
            for (int seed = 1; seed <= seeds; seed++) {
                Posterior fit = Mcmc.auto().seed(seed).sample(model);
                fit.names().stream()
                        .filter(name -> !fit.get(name).hasReliableMean())
                        .forEach(refused::add);
            }
        }
        return refused;
    }

    @Test
    void ordinarySkewedQuantitiesHaveTheirMeans() {
        assertThat(refusedIn(5)).isEmpty();
    }

    @Test
    @Tag("thorough")
    void underOneSoundMeanInAThousandIsRefused() {
        assertThat(refusedIn(500)).hasSizeLessThan(500 * 24 / 1_000);
    }
}
