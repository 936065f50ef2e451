package io.credence.montecarlo;

import static io.credence.distribution.Distributions.discreteUniform;
import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;
import org.junit.jupiter.api.Test;

class MonteCarloTest {
    private static final MonteCarlo SAMPLER = MonteCarlo.draws(100_000).seed(1);

    private static void check(Estimate estimate, double exact, double sd) {
        double error = sd / Math.sqrt(100_000);
        assertThat(estimate.value()).isCloseTo(exact, within(5 * error));
        assertThat(estimate.standardError()).isCloseTo(error, within(0.05 * error));
    }

    @Test
    void estimatesAndTheirErrorsMatchClosedForms() {
        check(SAMPLER.probability(exponential(2), x -> x > 1), Math.exp(-2), Math.sqrt(Math.exp(-2) - Math.exp(-4)));
        check(SAMPLER.expectation(normal(0, 1), x -> x * x), 1, Math.sqrt(2));
        check(SAMPLER.expectation(normal(1e9, 1), x -> x), 1e9, 1);
        check(SAMPLER.integral(x -> x, 1, 3), 4, 4 / Math.sqrt(12));
        check(SAMPLER.integral(x -> x, 3, 1), -4, 4 / Math.sqrt(12));
    }

    @Test
    void anUnseenEventGetsABound() {
        Estimate never = SAMPLER.probability(normal(0, 1), z -> z > 10);
        assertThat(never.value()).isZero();
        assertThat(never.standardError()).isPositive();
    }

    @Test
    void priorDrawsFollowTheHierarchyAndIgnoreTheData() {
        var m = Model.builder();
        Real x = m.prior("x", normal(m.prior("mu", normal(1, 3)), 4));
        Posterior prior = SAMPLER.sample(m.likelihood("y", normal(x, 1), 50.0).build());
        check(prior.estimate(x), 1, 5);
    }

    @Test
    void threadsChangeNothing() {
        var m = Model.builder();
        Real x = m.prior("x", gamma(2, 1));
        for (int threads : new int[] {2, 8}) {
            assertThat(SAMPLER.threads(threads).expectation(gamma(2, 1), Math::log))
                    .isEqualTo(SAMPLER.threads(1).expectation(gamma(2, 1), Math::log));
            assertThat(SAMPLER.threads(threads).sample(m.build()).get(x).draws())
                    .isEqualTo(SAMPLER.threads(1).sample(m.build()).get(x).draws());
        }
    }

    @Test
    void whatHasNoAnswerIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAMPLER.expectation(normal(0, 1), Math::log))
                .withMessageContaining("NaN at -");
        assertThatIllegalArgumentException().isThrownBy(() -> SAMPLER.integral(x -> x, 0, Double.POSITIVE_INFINITY));
        var m = Model.builder();
        m.prior("x", normal(0, m.prior("sd", normal(0, 1))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> SAMPLER.sample(m.build()))
                .withMessageContaining("x ~ normal");
    }

    @Test
    void theErrorScalesWithTheFunctionWhereSquaresWouldUnderflowOrOverflow() {
        MonteCarlo engine = MonteCarlo.draws(5_000).seed(1);
        for (double size : new double[] {1e-200, 1, 1e200}) {
            double error = engine.integral(x -> size * x, 0, 1).standardError();
            // The sd of 5,000 uniforms is within 3% of 1/√12, by 4.7 standard errors.
            assertThat(error / size * Math.sqrt(12 * 5_000)).isCloseTo(1, within(0.03));
        }
    }

    @Test
    void aLongVectorIsDrawnFromAWindowThatAParameterMoves() {
        var m = Model.builder();
        Real start = m.prior("start", discreteUniform(0, 5));
        Vec z = m.prior("z", discreteUniform(start, start.plus(3)), 40);
        Vec same = m.prior("same", discreteUniform(start, start), 40);
        Posterior prior = MonteCarlo.draws(500).seed(1).sample(m.build());
        assertThat(prior.get(z.at(39).minus(start)).draws()).containsOnly(0, 1, 2, 3);
        assertThat(prior.probability(same.at(39).eq(start))).isEqualTo(1);
    }
}
