package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.discrete.Elimination;
import io.credence.internal.problem.discrete.Switch;
import java.util.List;
import java.util.Optional;

/** Sums out discrete parameters that depend on each other, such as a chain of states. */
final class EliminationRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block block = problem.unknowns().where(Elimination::suits);
        // One number alone is simply enumerated. A switch would leave its partners with a mode for each of its values.
        if (block.isEmpty()
                || problem.unknowns().size() == 1
                || !Switch.in(problem).isEmpty()
                || isReadByPriors(problem, block)) {
            return Optional.empty();
        }
        return Elimination.of(block, problem.joint(), toBeat)
                .flatMap(elimination -> Candidate.removing(
                        problem.without(block, elimination::marginal),
                        "summed out",
                        List.of(new Conditionals(problem.joint()).exact(elimination)),
                        toBeat));
    }

    private static boolean isReadByPriors(Problem problem, Block block) {
        return problem.unknowns().without(block).parameters().stream()
                .anyMatch(other -> other.parents().stream().anyMatch(block::contains));
    }
}
