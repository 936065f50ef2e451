package io.credence.internal.mcmc.chain;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A plan must account for wherever a failed plan went. Here the chains stay at x = 4, and half the mass is at −4. */
class ReturnTimesTest {
    private static double shortfallAfterAPlanThatReached(double place) {
        var m = Model.builder();
        Model model = m.likelihood("y", normal(square(m.prior("x", normal(0, 3))), 0.5), 16)
                .build();
        Settings settings = new Settings().with(copy -> copy.seed = 1L);
        Planner planner = new Planner(settings.problemOf(model), Strategy.NUTS, List.of());
        Problem problem = planner.problem();
        Sweep sweep = planner.sweep();
        Point point = problem.point(Rng.of(1));
        problem.unknowns().at(point).writeFrom(new double[] {4});
        Stored stored = new Stored(problem, settings);
        try (Workers workers = Workers.ifWorthwhile(1);
                Rounds rounds = Rounds.open(model, settings)) {
            var unsearched = new Initialisation(sweep, List.of(point), section -> Modes.UNSEARCHED);
            Chains chains = new Chains(problem, sweep, List.of(point), unsearched, stored, rounds, workers);
            Warmup.run(chains, Updates.tunings(chains.updates()), settings, 0);
            chains.beginDraws(4000);
            List<Trace> traces = chains.drawn().traces();
            double[] failed = traces.get(0).draws().clone();
            Arrays.fill(failed, 0, 100, place);
            var reached = stored.parameters(List.of(Trace.of(new double[][] {failed})));
            return chains.delayFrom(ReturnTimes.extremes(reached, stored.parameters(traces)), traces)
                    .shortfall();
        }
    }

    @Test
    void aRegionThatHoldsAChainIsMissedMass() {
        assertThat(shortfallAfterAPlanThatReached(-4)).isGreaterThan(1);
    }

    @Test
    void aRegionThatAChainLeavesAtOnceIsNot() {
        assertThat(shortfallAfterAPlanThatReached(4.4)).isPositive().isLessThan(1);
    }
}
