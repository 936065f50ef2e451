package io.credence.internal.result.draws;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.*;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.internal.problem.Problem;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The rates here read the time, so that they are solved in steps. */
class SolverReachTest {
    private static Model oscillator() {
        var m = Model.builder();
        Real speed = m.prior("speed", halfNormal(1e4));
        Mat path = ode(
                vec(0.0, 1), 0, new double[] {1}, (t, y) -> vec(y.at(1), y.at(0).neg())
                        .times(speed.times(t.ge(0))));
        return m.likelihood("y", normal(path.at(0, 0), 1), 0.3).build();
    }

    private static Optional<String> faultAt(double... speeds) {
        Model model = oscillator();
        Problem problem = Problem.of(
                model,
                List.of(),
                List.of(nodeOf(model.quantities().values().iterator().next())));
        return SolverReach.fault(problem, Draws.byParameter(problem.unknowns(), new double[][][] {{speeds}}, 1e9));
    }

    @Test
    void drawsNearTheStepLimitAreNotTrusted() {
        assertThat(faultAt(1, 10, 1000)).isEmpty();
        assertThat(faultAt(1, 10, 3000).orElseThrow()).contains("of the 20000 steps allowed");
    }

    /** The data see only the slow rate, so the fast one must keep its prior, over six decades of stiffness. */
    @Test
    void stiffValuesStayInThePosterior() {
        var m = Model.builder();
        Real decades = m.prior("decades", uniform(3, 9));
        Real fast = exp(decades.times(Math.log(10)));
        Mat path = ode(vec(1.0, 0), 0, new double[] {1}, 1e-4, (t, y) -> vec(
                        y.at(0).neg(), y.at(0).minus(y.at(1)).times(fast))
                .times(t.ge(0)));
        Model model =
                m.likelihood("y", normal(path.at(0, 1), 0.1), Math.exp(-1)).build();

        Marginal found = Mcmc.auto().effectiveDraws(400).seed(1).sample(model).get(decades);

        assertThat(found.mean()).isCloseTo(6, within(4.5 * found.mcse()));
    }
}
