package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.KernelMove;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.NonCentredMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Slice steps and independence proposals, for a few continuous numbers. */
final class SliceRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block continuous = problem.continuous();
        double work = problem.origin() == problem
                ? Work.ofSlices(continuous, problem.cost())
                : Work.ofSlicesInMarginal(continuous, problem.cost());
        return work >= toBeat
                ? Optional.empty()
                : Candidate.moving(problem, continuous, "slice steps", work, () -> moves(problem));
    }

    /** No learnt axis is true enough to follow a hierarchy far into the heavy tail of its location. */
    private static List<Move> moves(Problem problem) {
        Move slices =
                KernelMove.slices(problem, problem.continuous(), "there are few numbers, and no exact draw applies");
        return Stream.concat(Stream.of(slices), NonCentredMove.of(problem).stream())
                .toList();
    }
}
