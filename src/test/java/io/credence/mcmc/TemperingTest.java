package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.apache.commons.math3.special.Beta.logBeta;
import static org.apache.commons.math3.special.Gamma.logGamma;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TemperingTest {
    private static final Tempering TEMPERING = Mcmc.tempering().seed(1);

    /** The errors rest on 16 islands, and a t on 15 degrees of freedom exceeds this once in 40,000 times. */
    private static final double LIMIT = 6;

    private static void agrees(Estimate found, double exact) {
        assertThat(found.standardError()).isLessThan(0.15);
        assertThat(found.value()).isCloseTo(exact, within(LIMIT * found.standardError() + 1e-12));
    }

    private static double logNormalDensity(double x, double sd) {
        return -0.5 * Math.pow(x / sd, 2) - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    @Property(tries = 10)
    void theEvidenceOfPoissonCounts(
            @ForAll @DoubleRange(min = 0.5, max = 20) double shape,
            @ForAll @DoubleRange(min = 0.1, max = 5) double rate,
            @ForAll @IntRange(min = 1, max = 200) int n) {
        double[] y = poisson(shape / rate).sample(n, n);
        double total = Arrays.stream(y).sum();
        var m = Model.builder();
        Real x = m.prior("x", gamma(shape, rate));
        TemperedPosterior posterior =
                TEMPERING.sample(m.likelihood("y", poisson(x), y).build());
        agrees(
                posterior.logEvidence(),
                shape * Math.log(rate)
                        - logGamma(shape)
                        + logGamma(shape + total)
                        - (shape + total) * Math.log(rate + n)
                        - Arrays.stream(y).map(k -> logGamma(k + 1)).sum());
        assertThat(posterior.get(x)).hasMean((shape + total) / (rate + n));
    }

    @Property(tries = 8)
    void theEvidenceOfCategories(
            @ForAll @DoubleRange(min = 0.5, max = 5) double alpha, @ForAll @IntRange(min = 1, max = 100) int n) {
        double[] y = categorical(vec(0.2, 0.3, 0.5)).sample(n, n);
        double exact = logGamma(3 * alpha) - logGamma(3 * alpha + n);
        for (int k : new int[] {0, 1, 2}) {
            exact += logGamma(alpha + Arrays.stream(y).filter(one -> one == k).count()) - logGamma(alpha);
        }
        var m = Model.builder();
        m.likelihood("y", categorical(m.prior("p", dirichlet(vec(alpha, alpha, alpha)))), y);
        agrees(TEMPERING.sample(m.build()).logEvidence(), exact);
    }

    @Property(tries = 8)
    void theEvidenceOfAHierarchy(
            @ForAll @DoubleRange(min = 0.3, max = 3) double tau,
            @ForAll @DoubleRange(min = -4, max = 4) double first,
            @ForAll @DoubleRange(min = -4, max = 4) double second) {
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 3)), tau), 2);
        m.likelihood("y", normal(theta, 0.5), new double[] {first, second});
        double variance = tau * tau + 0.25;
        agrees(
                TEMPERING.sample(m.build()).logEvidence(),
                logNormalDensity(first - second, Math.sqrt(2 * variance))
                        + logNormalDensity((first + second) / 2, Math.sqrt(9 + variance / 2)));
    }

    @Property(tries = 8)
    void aCountWithNoBoundThinsToAPoisson(
            @ForAll @DoubleRange(min = 5, max = 60) double rate, @ForAll @DoubleRange(min = 0.1, max = 0.9) double p) {
        int seen = (int) (rate * p) + 2;
        var m = Model.builder();
        Real n = m.prior("n", poisson(rate));
        TemperedPosterior posterior =
                TEMPERING.sample(m.likelihood("y", binomial(n, p), seen).build());
        agrees(posterior.logEvidence(), seen * Math.log(rate * p) - rate * p - logGamma(seen + 1));
        assertThat(posterior.get(n)).hasMean(seen + rate * (1 - p));
    }

    /** The mean of a function of a number that is uniform from 0 to 1, on the log scale. */
    private static double logMean(DoubleUnaryOperator logFunction) {
        return IntStream.range(0, 2000)
                        .mapToDouble(i -> logFunction.applyAsDouble((i + 0.5) / 2000))
                        .reduce(Logs::logAddExp)
                        .orElseThrow()
                - Math.log(2000);
    }

    @Test
    void hundredsOfNormalEffectsAreIntegratedOut() {
        double[] y = normal(0, 1.2).sample(300, 1);
        var m = Model.builder();
        Vec theta = m.prior("theta", normal(0, m.prior("tau", uniform(0, 1))), y.length);
        m.prior("next", normal(theta.at(0), 1));
        DoubleUnaryOperator logLikelihood = tau -> Arrays.stream(y)
                .map(one -> logNormalDensity(one, Math.hypot(tau, 1)))
                .sum();

        TemperedPosterior posterior =
                TEMPERING.sample(m.likelihood("y", normal(theta, 1), y).build());

        double shrinkage = Math.exp(logMean(tau -> logLikelihood.applyAsDouble(tau) - Math.log1p(1 / (tau * tau)))
                - logMean(logLikelihood));
        agrees(posterior.logEvidence(), logMean(logLikelihood));
        assertThat(posterior.get(theta.at(0))).hasMean(shrinkage * y[0]);
        assertThat(posterior.get("next")).hasMean(shrinkage * y[0]);
    }

    @Test
    void hundredsOfLabelsAreSummedOut() {
        double[] y = normal(1, 1.4).sample(200, 1);
        var m = Model.builder();
        Vec z = m.prior("z", bernoulli(m.prior("w", uniform(0, 1))), y.length);
        DoubleUnaryOperator logLikelihood = w -> Arrays.stream(y)
                .map(one -> Logs.logAddExp(
                        Math.log(w) + logNormalDensity(one - 2, 1), Math.log1p(-w) + logNormalDensity(one, 1)))
                .sum();

        TemperedPosterior posterior =
                TEMPERING.sample(m.likelihood("y", normal(z.times(2), 1), y).build());

        double odds = Math.exp(2 * y[0] - 2);
        agrees(posterior.logEvidence(), logMean(logLikelihood));
        assertThat(posterior.get(z.at(0)))
                .hasMean(Math.exp(logMean(w -> logLikelihood.applyAsDouble(w) - Math.log1p((1 - w) / (w * odds)))
                        - logMean(logLikelihood)));
    }

    @Test
    void hundredsOfRatesAreIntegratedOut() {
        double[] y = geometric(0.4).sample(200, 1);
        var m = Model.builder();
        Vec rates = m.prior("rates", gamma(1, m.prior("b", uniform(0, 1))), y.length);

        TemperedPosterior posterior =
                TEMPERING.sample(m.likelihood("y", poisson(rates), y).build());

        agrees(posterior.logEvidence(), logMean(b -> Arrays.stream(y)
                .map(k -> Math.log(b) - (k + 1) * Math.log1p(b))
                .sum()));
    }

    private static TemperedPosterior coin(Distribution prior) {
        var m = Model.builder();
        return TEMPERING.sample(
                m.likelihood("heads", binomial(20, m.prior("p", prior)), 16).build());
    }

    @Test
    void aBayesFactorComparesTwoPriors() {
        agrees(
                coin(uniform(0, 1)).logBayesFactor(coin(beta(30, 30))),
                logBeta(17, 5) - logBeta(46, 34) + logBeta(30, 30));
    }

    @Test
    void theTwoModesAreWeighedWithHonestErrors() {
        var m = Model.builder();
        Real x = m.prior("x", normal(1, 3));
        Model model = m.likelihood("y", normal(square(x), 0.5), 16).build();
        double squares = 0;
        int seeds = 25;
        for (int seed = 0; seed < seeds; seed++) {
            Estimate positive = Mcmc.tempering().seed(seed).sample(model).estimate(x.gt(0));
            assertThat(positive.standardError()).isLessThan(0.015);
            squares += Math.pow((positive.value() - 0.70851) / positive.standardError(), 2);
        }
        // The square of a t on 15 degrees of freedom has mean 1.15 and sd 1.84.
        assertThat(squares / seeds).isLessThan(1.15 + 4 * 1.84 / Math.sqrt(seeds));
    }

    @Test
    void theDrawsDoNotDependOnTheThreads() {
        var m = Model.builder();
        Model model = m.likelihood("y", normal(m.prior("k", poisson(3)), m.prior("s", halfNormal(1))), 2.5)
                .build();
        assertThat(TEMPERING.threads(4).sample(model).get("s").draws())
                .isEqualTo(TEMPERING.threads(1).sample(model).get("s").draws());
    }

    private static void isRefused(String reason, Consumer<Model.Builder> priors) {
        var m = Model.builder();
        priors.accept(m);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TEMPERING.sample(m.build()))
                .withMessageContaining(reason);
    }

    @Test
    void priorsThatDoNotIntegrateToOneAreRefused() {
        isRefused("x ~ flat() is improper", m -> m.prior("x", flat()));
        isRefused("may not be normalised", m -> m.prior("x", ordered(normal(vec(0, 3), 1), 2)));
        isRefused("cuts mass", m -> m.prior("x", normal(0, m.prior("s", normal(2, 1)))));
        isRefused("cuts mass", m -> m.prior("x", uniform(0, m.prior("s", normal(2, 1)))));
    }
}
