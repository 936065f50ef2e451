package io.credence.internal.mcmc.approximation;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.halfCauchy;
import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poissonLog;
import static io.credence.distribution.Distributions.studentT;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.vec;
import static io.credence.internal.mcmc.approximation.Forced.approximate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The approximation itself, on models that are small enough for quadrature and so would be sampled exactly. */
class ApproximationTest {
    private static final double PROMISE = 0.1;

    private static void assertRefused(Consumer<Model.Builder> declarations, String reason) {
        Model.Builder m = Model.builder();
        declarations.accept(m);
        assertThatThrownBy(() -> approximate(m.build(), 1))
                .isInstanceOf(ConvergenceException.class)
                .hasMessageContaining(reason)
                .hasMessageContaining("Mcmc.auto()");
    }

    @Test
    void manySmallGroupsKeepThePromise() {
        Rates rates = new Rates(1000, 10, 0.8, 1);
        assertThat(Exact.worstError(rates.exact(-1.3, -0.7, 1.1), approximate(rates.model(), 1)))
                .isLessThan(PROMISE);
    }

    @Test
    void theSkewedScaleOfAFewGroupsKeepsThePromise() {
        Rates rates = new Rates(15, 200, 0.8, 1);
        assertThat(Exact.worstError(rates.exact(-3, 1, 3), approximate(rates.model(), 1)))
                .isLessThan(PROMISE);
    }

    @Test
    void aRegressionWithoutScalesKeepsThePromise() {
        Rng rng = Rng.of(1);
        double[] x = new double[50];
        rng.fillGaussian(x);
        int[] y = Arrays.stream(x)
                .mapToInt(v -> (int) rng.nextPoisson(Math.exp(0.3 + 0.7 * v)))
                .toArray();
        Model.Builder m = Model.builder();
        Real a = m.prior("a", normal(0, 5));
        Real b = m.prior("b", normal(0, 5));
        m.likelihood("y", poissonLog(vec(x).times(b).plus(a)), y);
        List<Exact> exact = Exact.overBox(-1, 1.5, -0.3, 1.7, (p, q) -> new double[] {
            IntStream.range(0, x.length)
                            .mapToDouble(i -> y[i] * (p + q * x[i]) - Math.exp(p + q * x[i]))
                            .sum()
                    - (p * p + q * q) / 50,
            p,
            p * p,
            q,
            q * q
        });
        assertThat(Exact.worstError(exact, approximate(m.build(), 1))).isLessThan(PROMISE);
    }

    @Test
    void aFewNumbersThatAreNotConcaveKeepThePromise() {
        double[] y = new double[60];
        Rng.of(2).fillGaussian(y);
        Model.Builder m = Model.builder();
        m.likelihood("y", studentT(4, m.prior("mu", normal(0, 1)), m.prior("sigma", halfNormal(1))), y);
        List<Exact> exact = Exact.overBox(-1, 1, 0.3, 1.8, (mu, sigma) -> new double[] {
            Arrays.stream(y)
                            .map(v -> -2.5 * Math.log1p(Math.pow((v - mu) / sigma, 2) / 4) - Math.log(sigma))
                            .sum()
                    - (mu * mu + sigma * sigma) / 2,
            mu,
            mu * mu,
            sigma,
            sigma * sigma
        });
        assertThat(Exact.worstError(exact, approximate(m.build(), 1))).isLessThan(PROMISE);
    }

    @Test
    void coefficientsThatAreFarFromNormalAreRefused() {
        // With no event at all, each is its wide prior cut off at about 0.
        assertRefused(m -> m.likelihood("y", poissonLog(m.prior("a", normal(0, 30), 3)), new int[3]), "may be off");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void aGroupWithNoSuccessAmongAFewIsRefused(long seed) {
        Model model = new Rates(4, 30, 0.8, 2).model();
        assertThatThrownBy(() -> approximate(model, seed)).isInstanceOf(ConvergenceException.class);
    }

    @Test
    void twoModesAreRefused() {
        assertRefused(
                m -> m.likelihood("y", normal(square(m.prior("a", normal(0, 3))), 0.1), new double[] {4, 4.1}),
                "several modes");
    }

    @Test
    void aScaleWithASecondModeIsRefused() {
        // Either the effects are all but 0 and the counts are a fluke, or the prior is wrong.
        assertRefused(
                m -> {
                    Real sigma = m.prior("sigma", halfCauchy(1e-7));
                    m.likelihood(
                            "y",
                            poissonLog(m.prior("effect", normal(0, sigma), 4).plus(3)),
                            new int[] {7, 36, 10, 35});
                },
                "sigma");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aSecondModeThatNoChainWouldReachIsRefused(long seed) {
        Model.Builder m = Model.builder();
        Real sigma = m.prior("sigma", logNormal(Math.log(0.001), 0.5));
        int[] y = IntStream.range(0, 40).map(i -> i % 2 == 0 ? 10 : 33).toArray();
        m.likelihood(
                "y", poissonLog(m.prior("effect", normal(0, sigma), y.length).plus(3)), y);
        assertThatThrownBy(() -> approximate(m.build(), seed)).hasMessageContaining("second mode");
    }

    @Test
    void anEdgeThatTheGradientCannotSeeIsRefused() {
        assertRefused(
                m -> m.likelihood("y", uniform(0, m.prior("top", halfNormal(5))), new double[] {1, 2, 3}),
                "No approximation");
    }

    @Test
    void discreteParametersAreRefused() {
        assertRefused(
                m -> m.likelihood("y", normal(m.prior("on", bernoulli(0.5)), 1), new double[] {1, 0}),
                "no gradient in on");
    }
}
