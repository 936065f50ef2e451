package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.List;
import java.util.Optional;

/** The no-U-turn sampler, for the parameters in which the density has a gradient. */
final class NutsRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block smooth = problem.smooth();
        return Candidate.moving(
                problem,
                smooth,
                "NUTS",
                problem.origin() == problem
                        ? Work.ofNuts(smooth, problem.cost())
                        : Work.ofNutsInMarginal(smooth, problem.cost()),
                () -> List.of(new NutsMove(problem, smooth, "the density has a gradient, and no exact draw applies")));
    }
}
