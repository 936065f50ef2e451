package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.KernelMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.Optional;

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
                : Candidate.moving(
                        problem,
                        continuous,
                        "slice steps",
                        work,
                        () -> KernelMove.slices(
                                problem, continuous, "there are few numbers, and no exact draw applies"));
    }
}
