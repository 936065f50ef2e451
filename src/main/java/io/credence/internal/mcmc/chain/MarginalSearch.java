package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.mcmc.start.Starts;
import io.credence.internal.problem.Problem;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Searches without what {@code auto()} would sum or integrate out, for an engine that samples it. While a mixture's
 * labels or a hierarchy's groups stay as they are, nothing leads their parents to a mode that lies far off.
 */
final class MarginalSearch {
    private static final long FIRST_STREAM = 1L << 35;

    private MarginalSearch() {}

    /** A state of all the problem's unknowns in each mode; none if there is nothing to leave out. */
    static List<Point> states(Problem problem, Starts starts, long seed, Function<Sweep.Section, Modes> search) {
        Sweep marginal = new Planner(problem, Strategy.AUTO, List.of()).sweep();
        Map<Problem, List<double[]>> places = new LinkedHashMap<>();
        if (!marginal.completions().isEmpty()) {
            marginal.sections()
                    .forEach(section ->
                            places.put(section.problem(), search.apply(section).oneStartInEach()));
        }
        places.values().removeIf(List::isEmpty);
        int count = places.values().stream().mapToInt(List::size).max().orElse(0);
        List<Point> states = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            int turn = k;
            Point state = problem.point(Rng.of(seed, FIRST_STREAM + k));
            starts.place(state, k);
            places.forEach((part, positions) -> part.unknowns()
                    .at(state)
                    .writeFrom(
                            new DetachedDensity(part, state.rng()).valuesAt(positions.get(turn % positions.size()))));
            marginal.completions()
                    .forEach(draw -> draw.bind(List.of(state)).each().get(0).advance());
            states.add(state);
        }
        return states;
    }
}
