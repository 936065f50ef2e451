package io.credence.abc;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.poisson;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Real;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Loops merge into arrays, in which the parameters and data lie in another order than was declared. */
class LoopsTest {
    private static final int TURNS = 20;

    private static Model interleaved() {
        var m = Model.builder();
        for (int i = 0; i < TURNS; i++) {
            Real level = m.prior("level" + i, normal(100 * i, 1));
            Real count = m.prior("count" + i, poisson(1 + i));
            m.prior("share" + i, uniform(0, 1));
            m.likelihood("y" + i, normal(level.plus(count), 1e-9), 0);
            if (i == 11) {
                m.simulator("own", (values, rng, out) -> Arrays.fill(out, values.get(count)), new double[2]);
            }
        }
        return m.build();
    }

    private static double[] parameters() {
        double[] parameters = new double[3 * TURNS];
        Arrays.setAll(parameters, j -> j % 3 == 0 ? 100.0 * (j / 3) + 0.25 : j % 3 == 1 ? j / 3 : 0.5);
        return parameters;
    }

    @Test
    void eachDataSetIsSimulatedFromItsOwnParameters() {
        Map<String, double[]> data = Abc.replay(interleaved(), 1, parameters());

        for (int i = 0; i < TURNS; i++) {
            assertThat(data.get("y" + i)).containsExactly(new double[] {101 * i + 0.25}, within(1e-7));
        }
        assertThat(data.get("own")).containsExactly(11, 11);
    }

    @Test
    void coordinatesKeepTheDeclaredOrderAndThePriorsDensity() {
        ProbitCoordinates coordinates = new Space(interleaved()).coordinates();
        double[] free = new double[3 * TURNS];
        double[] back = new double[3 * TURNS];
        double logPrior = 0;
        for (int i = 0; i < TURNS; i++) {
            logPrior += normal(0, 1).logDensity(0.25)
                    + poisson(1 + i).logDensity(i)
                    + normal(0, 1).logDensity(0);
        }

        coordinates.unconstrain(parameters(), Rng.of(1), free);

        assertThat(coordinates.constrain(free, back)).isCloseTo(logPrior, within(1e-9));
        assertThat(back).containsExactly(parameters(), within(1e-9));
        assertThat(free[15]).isEqualTo(500.25);
        assertThat(free[16]).isCloseTo(5, within(0.5));
    }

    @Test
    void priorDrawsKeepTheirNames() {
        Posterior prior = MonteCarlo.draws(4_000).seed(1).sample(interleaved());

        assertThat(prior.get("level7")).follows(normal(700, 1));
        assertThat(prior.get("count12")).hasMean(13);
        assertThat(prior.get("share19")).follows(uniform(0, 1));
    }

    @Test
    void rowsThatWereDeclaredOneByOneGiveTheExactPosterior() {
        var m = Model.builder();
        Real p = m.prior("p", beta(2, 3));
        for (int i = 0; i < 60; i++) {
            m.likelihood("y" + i, bernoulli(p), i % 3 == 0 ? 1 : 0);
        }

        assertThat(Abc.smc().seed(1).sample(m.build()).get(p)).follows(beta(22, 43));
    }
}
