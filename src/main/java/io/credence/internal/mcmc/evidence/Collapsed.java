package io.credence.internal.mcmc.evidence;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.List;

/**
 * What is left of a problem once the blocks that its best plan sums or integrates out are gone. Its evidence is the
 * same.
 *
 * @param completions exact draws of those blocks, given the rest
 */
record Collapsed(Problem left, List<Move> completions) {
    /** The whole problem, unless what is left has one density, and priors that can still be drawn from. */
    static Collapsed of(Problem whole) {
        Sweep sweep = new Planner(whole, Strategy.AUTO, List.of()).sweep();
        Block kept = new Block(sweep.sections().stream()
                .flatMap(section -> section.problem().unknowns().parameters().stream())
                .toList());
        return sweep.sections().stream()
                .findFirst()
                .filter(any -> !sweep.completions().isEmpty())
                .map(section -> section.problem().restrictedTo(kept))
                .filter(left -> kept.canDraw()
                        && Graphs.variables(Term.nodes(left.joint().terms())).stream()
                                .allMatch(kept::contains))
                .map(left -> new Collapsed(left, sweep.completions()))
                .orElse(new Collapsed(whole, List.of()));
    }

    /** Replaces each row of the elements that are left by one of all the parameters' elements. */
    void complete(double[][] rows, Rng rng) {
        Point point = left.point(rng);
        JoinedArrays given = left.unknowns().at(point);
        JoinedArrays all = left.allParameters().at(point);
        List<Update> draws = completions.stream()
                .<Update>map(move -> move.bind(List.of(point)).each().get(0))
                .toList();
        for (int i = 0; i < rows.length; i++) {
            given.writeFrom(rows[i]);
            draws.forEach(Update::advance);
            rows[i] = new double[all.size()];
            all.readInto(rows[i]);
        }
    }
}
