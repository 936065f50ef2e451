package io.credence.model;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Constrained values and incomplete data, from the builder to a posterior that has a closed form. */
@ParameterizedClass
@ValueSource(strings = {"auto", "gibbs"})
record WholeModelsTest(String engine) {
    private Posterior sample(Model.Builder m) {
        return (engine.equals("auto") ? Mcmc.auto() : Mcmc.gibbs()).seed(1).sample(m.build());
    }

    private static void assertMean(Marginal marginal, double expected) {
        assertThat(marginal.mean()).isCloseTo(expected, within(4.5 * marginal.mcse()));
    }

    @Test
    void censoredTimesAddExposureButNoEvent() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 1));
        m.likelihood(
                "t", exponential(rate), Observed.rightCensored(new double[] {1, 2, 4}, new boolean[] {true, false, false
                }));
        assertMean(sample(m).get(rate), 3 / 8.0);
    }

    @Test
    void anImputedCensoredTimeLiesAMeanLifeBeyondItsBound() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(8, 1));
        m.impute("t", exponential(rate), Observed.rightCensored(new double[] {1, 6}, new boolean[] {true, false}));
        Posterior posterior = sample(m);
        assertMean(posterior.get(rate), 9 / 8.0);
        assertMean(posterior.get("t[1]"), 7);
    }

    @Test
    void aMissingCountFollowsItsPredictiveDistribution() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 1));
        m.likelihood("k", poisson(rate.times(vec(1, 2, 3))), Observed.withMissing(new int[] {3, -1, 5}, new boolean[] {
            false, true, false
        }));
        Posterior posterior = sample(m);
        assertThat(posterior.names()).containsExactly("rate", "k[1]");
        assertMean(posterior.get("k[1]"), 4);
    }

    @Test
    void missingPredictorsAreInformedByTheirOutcomes() {
        var m = Model.builder();
        Vec x = m.impute("x", normal(vec(5, 1), 1), Observed.withMissing(new double[2], new boolean[] {false, true}));
        Vec treated = m.impute(
                "treated", bernoulli(0.5), Observed.withMissing(new int[] {0, 1}, new boolean[] {true, false}));
        Posterior posterior = sample(m.likelihood("y", normal(x.plus(treated), 1), new double[] {1.5, 4}));
        assertMean(posterior.get("x[1]"), 2);
        assertMean(posterior.get("treated[0]"), 1 / (1 + Math.exp(-1)));
    }

    @Test
    void aCovarianceHasItsInverseWishartPosterior() {
        var m = Model.builder();
        Mat covariance = m.prior("S", inverseWishart(9, identity(2)));
        Posterior posterior = sample(m.likelihood(
                "y", multivariateNormal(vec(0, 0), covariance), new double[][] {{1, 2}, {-2, -1}, {0, 3}}));
        assertMean(posterior.get("S[0,1]"), 4 / 9.0);
        assertMean(posterior.get("S[1,1]"), 15 / 9.0);
    }

    @Test
    void constrainedPriorsKeepTheirMomentsUnderAFactorThatSaysNothing() {
        var m = Model.builder();
        Mat factor = m.prior("L", lkjCholesky(3, 2));
        Vec cuts = m.prior("cuts", ordered(exponential(1), 2));
        Vec shares = m.prior("shares", dirichlet(vec(1, 2)));
        m.likelihood("counts", multinomial(5, shares), new int[] {4, 1});
        Posterior posterior = sample(m.factor("nothing", concat(factor, cuts).times(1e-12)));
        assertMean(posterior.get(square(factor.row(1).dot(factor.row(2)))), 1 / 6.0);
        assertMean(posterior.get(cuts.at(1)), 1.5);
        assertMean(posterior.get(shares.at(0)), 5 / 8.0);
    }

    @Test
    void aRandomWalkIsABridgeToItsOneObservation() {
        var m = Model.builder();
        Vec walk = m.prior("walk", randomWalk(normal(0, 1), normal(0, 1), 9));
        assertMean(sample(m.likelihood("y", normal(walk.at(8), 1), 5.0)).get(walk.at(3)), 2);
    }

    @Test
    void aSystemThatAlwaysBlowsUpIsNamedAsTheReasonThatNoChainStarts() {
        var m = Model.builder();
        Real growth = m.prior("growth", uniform(1, 2));
        Mat states = ode(vec(1.0), 0, new double[] {2}, (t, y) -> square(y).times(growth));
        assertThatThrownBy(() -> sample(m.likelihood("y", normal(states.at(0, 0), 1), 1.0)))
                .hasMessageContaining("blows up");
    }
}
