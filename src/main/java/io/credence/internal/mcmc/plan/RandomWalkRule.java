package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.KernelMove;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.List;
import java.util.Optional;

/** Adaptive Metropolis on the continuous parameters. */
final class RandomWalkRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block continuous = problem.continuous();
        double work = Work.ofRandomWalk(continuous, problem.cost());
        return work >= toBeat
                ? Optional.empty()
                : Candidate.moving(problem, continuous, "Metropolis", work, () -> List.of(move(problem)));
    }

    static Move move(Problem problem) {
        return KernelMove.randomWalk(problem, problem.continuous(), "it needs nothing but the density");
    }
}
