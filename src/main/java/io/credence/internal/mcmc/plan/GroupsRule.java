package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.Node;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.gaussian.GaussianBlock;
import io.credence.internal.problem.gaussian.Quadratics;
import java.util.ArrayList;
import java.util.Comparator;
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

    /** Each turn goes over the rows for its scales, and again for its draw. */
    private static final double PASSES = 2;

    private static double crowding(Problem problem, Block effects) {
        int rows = problem.unfolded().stream().mapToInt(Node::size).max().orElse(1);
        return Math.max(1, ROWS_FOR_EACH * effects.size() / rows);
    }

    private static boolean isParent(Parameter parameter, Block children) {
        return children.parameters().stream().anyMatch(child -> child.parents().contains(parameter.node()));
    }

    /**
     * From the largest down, each grouping joins the last set where that costs less than a pass over the rows, as when
     * it is nested, or where a prior ties them.
     */
    private static List<Block> joined(Problem problem, Block groupings, Block shared) {
        List<Block> sets = new ArrayList<>();
        for (Parameter next : groupings.parameters().stream()
                .sorted(Comparator.comparingInt(one -> -one.node().size()))
                .toList()) {
            Block last = sets.isEmpty() ? new Block(List.of()) : sets.get(sets.size() - 1);
            Block both = groupings.where(one -> one.equals(next) || last.contains(one.node()));
            if (!last.isEmpty() && (both.isHierarchy() || isCheap(problem, both, shared))) {
                sets.set(sets.size() - 1, both);
            } else {
                sets.add(Block.of(next));
            }
        }
        return sets;
    }

    private static boolean isCheap(Problem problem, Block set, Block shared) {
        double affordable = PASSES
                * problem.cost()
                / Work.evaluationsOfScales(set.parameters().size());
        Block block = problem.unknowns().where(one -> set.contains(one.node()) || shared.contains(one.node()));
        GaussianBlock gaussian = GaussianBlock.of(block, problem.joint(), affordable);
        return gaussian != null && gaussian.factorCost() < affordable;
    }

    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block gaussian = SWEEPS * PASSES * 2 * problem.cost() < toBeat
                ? new Quadratics(problem.joint()).largest(problem.unknowns())
                : new Block(List.of());
        Block others = problem.unknowns().without(gaussian);
        Block groupings = gaussian.where(
                one -> one.node().size() > 1 && one.parents().stream().anyMatch(others::contains));
        Block shared = gaussian.without(groupings);
        if (groupings.parameters().size() < 2 || shared.size() > MOST_SHARED) {
            return Optional.empty();
        }
        List<Block> sets = joined(problem, groupings, shared);
        if (sets.size() < 2) {
            return Optional.empty();
        }
        List<Candidate> turns = new ArrayList<>();
        Block spreads = others.where(one -> isParent(one, groupings));
        for (Block set : sets) {
            // The noise's sd needs only one turn. An intercept that is not Gaussian trades off against every grouping.
            Block own = problem.unknowns()
                    .where(one -> set.contains(one.node())
                            || shared.contains(one.node())
                            || (spreads.contains(one.node())
                                    ? isParent(one, set)
                                    : (turns.isEmpty() || !one.isScale()) && others.contains(one.node())));
            new GaussianRule().offer(problem.restrictedTo(own), toBeat).ifPresent(turns::add);
        }
        // Each grouping is drawn again before the next turn reads it.
        Supplier<Sweep> sweep = () -> Sweep.of(
                problem,
                turns.stream()
                        .flatMap(turn -> turn.sweep().get().moves().stream())
                        .toList());
        return turns.size() < sets.size()
                ? Optional.empty()
                : Optional.of(new Candidate(
                        "each grouping integrated out in turn",
                        SWEEPS
                                * crowding(problem, gaussian)
                                * (Candidate.together(turns).work() + PASSES * turns.size() * problem.cost()),
                        sweep));
    }
}
