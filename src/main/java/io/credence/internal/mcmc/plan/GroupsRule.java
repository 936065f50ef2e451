package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.Node;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.gaussian.Quadratics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Takes a Gaussian block of crossed groups, whose factor would be dense, one grouping at a time. Each is integrated out
 * with the fixed effects while its own scales move, which mixes well however many groups there are (Papaspiliopoulos,
 * Roberts and Zanella 2020).
 */
final class GroupsRule implements Rule {
    /** Fixed effects join every grouping's block while they are no more than this. */
    private static final int MOST_SHARED = 64;

    /**
     * Groupings that are nested, or run side by side in time, hold each other back. Their joint factor is cheap,
     * though.
     */
    private static final double SWEEPS = 10;

    /**
     * With fewer rows than this for each effect, the groupings can each explain the data, and trade that among them.
     */
    private static final double ROWS_FOR_EACH = 3;

    private static double crowding(Problem problem, Block effects) {
        int rows = problem.unfolded().stream().mapToInt(Node::size).max().orElse(1);
        return Math.max(1, ROWS_FOR_EACH * effects.size() / rows);
    }

    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block gaussian = SWEEPS * 2 * problem.cost() < toBeat
                ? new Quadratics(problem.joint()).largest(problem.unknowns())
                : new Block(List.of());
        Block others = problem.unknowns().without(gaussian);
        Block groupings = gaussian.where(
                one -> one.node().size() > 1 && one.parents().stream().anyMatch(others::contains));
        Block shared = gaussian.without(groupings);
        if (groupings.parameters().size() < 2
                || shared.size() > MOST_SHARED
                || SWEEPS * groupings.parameters().size() * problem.cost() >= toBeat) {
            return Optional.empty();
        }
        List<Candidate> turns = new ArrayList<>();
        Block rest = others;
        for (Parameter grouping : groupings.parameters()) {
            Block own = problem.unknowns()
                    .where(one -> one.equals(grouping)
                            || shared.contains(one.node())
                            || (others.contains(one.node())
                                    && grouping.parents().contains(one.node())));
            new GaussianRule().offer(problem.restrictedTo(own), toBeat).ifPresent(turns::add);
            rest = rest.without(own);
        }
        Rules.best(problem.restrictedTo(rest), toBeat).ifPresent(turns::add);
        // Each grouping is drawn again before the next turn reads it.
        Supplier<Sweep> sweep = () -> Sweep.of(
                problem,
                turns.stream()
                        .flatMap(turn -> turn.sweep().get().moves().stream())
                        .toList());
        return turns.size() <= groupings.parameters().size()
                ? Optional.empty()
                : Optional.of(new Candidate(
                        "each grouping integrated out in turn",
                        SWEEPS
                                * crowding(problem, gaussian)
                                * Candidate.together(turns).work(),
                        sweep));
    }
}
