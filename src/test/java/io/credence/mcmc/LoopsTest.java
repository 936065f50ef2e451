package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.expr.Real;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Models written one scalar at a time give the answers, and take the steps, of those written with vectors. */
class LoopsTest {
    private static final double[] DATA = normal(1, 2).sample(40, 1);

    static Stream<Mcmc> engines() {
        return Stream.of(Mcmc.gibbs().seed(1), Mcmc.auto().seed(1), Mcmc.nuts().seed(1));
    }

    private static Model hierarchy() {
        var m = Model.builder();
        Real mu = m.prior("mu", flat());
        for (int i = 0; i < DATA.length; i++) {
            Real theta = m.prior("theta" + i, normal(mu, 1));
            m.track("effect" + i, theta.minus(mu));
            m.likelihood("y" + i, normal(theta, 1), DATA[i]);
            m.likelihood("count" + i, poisson(m.prior("rate" + i, gamma(1 + i, 2))), i % 3);
        }
        return m.build();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aHierarchyInALoopKeepsItsNamesAndHandles(Mcmc engine) {
        Model model = hierarchy();
        Posterior posterior = engine.sample(model);
        double mean = Arrays.stream(DATA).average().orElseThrow();

        assertSame(model, posterior.model());
        assertEquals(
                List.of("mu", "theta0", "effect0", "rate0", "theta1"),
                posterior.names().subList(0, 5));
        assertThat(posterior.get("mu")).hasMean(mean).hasSd(Math.sqrt(2.0 / DATA.length));
        assertThat(posterior.get(model.real("theta7").minus(model.real("theta30"))))
                .hasMean((DATA[7] - DATA[30]) / 2)
                .hasSd(1);
        assertThat(posterior.get(model.real("effect7"))).hasMean((DATA[7] - mean) / 2);
        assertThat(posterior.get("rate5")).hasMean((6 + 2) / 3.0).hasSd(Math.sqrt(8) / 3);
    }

    @Test
    void aLoopIsPlannedAsOneVector() {
        assertEquals(2, Mcmc.gibbs().plan(hierarchy()).parts().size());
    }

    @Test
    void handlesInSettingsStillWork() {
        Model model = hierarchy();
        Real rate = model.real("rate20");
        Posterior kept = Mcmc.gibbs().seed(1).init(rate, 1).keep(rate).sample(model);
        assertThat(kept.get(rate)).hasMean((21 + 2) / 3.0);
        assertSame(
                model,
                catchThrowableOfType(
                                ConvergenceException.class,
                                () -> Mcmc.gibbs().maxDraws(20).sample(model))
                        .posterior()
                        .model());
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aChainInALoopKeepsItsDependence(Mcmc engine) {
        var m = Model.builder();
        Real level = m.prior("x0", normal(0, 1));
        for (int t = 1; t < 25; t++) {
            level = m.prior("x" + t, normal(level.plus(1), 1));
        }
        assertThat(engine.sample(m.build()).get(level)).hasMean(24).hasSd(5);
    }

    @Test
    void aSumNestedAHundredThousandDeepIsFolded() {
        double[] y = normal(3, 1).sample(100_000, 2);
        var m = Model.builder();
        Real mu = m.prior("mu", flat());
        Real total = real(0);
        for (double datum : y) {
            total = total.minus(square(mu.minus(datum)).div(2));
        }
        Model model = m.factor("data", total).build();

        assertTrue(Program.cost(List.of(Problem.of(model).joint().logDensity())) < 100);
        assertThat(Mcmc.auto().seed(1).sample(model).get(mu))
                .hasMean(Arrays.stream(y).average().orElseThrow())
                .hasSd(Math.sqrt(1e-5));
    }
}
