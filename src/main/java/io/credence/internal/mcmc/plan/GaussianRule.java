package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.gaussian.GaussianBlock;
import io.credence.internal.problem.gaussian.Quadratics;
import java.util.List;
import java.util.Optional;

/** Integrates the largest Gaussian block out. No funnel then remains between a scale and the values that it spreads. */
final class GaussianRule implements Rule {
    /**
     * The block trades off against the rest, as an intercept does against a saturating effect. Without those curved
     * ridges the rest takes fewer steps, which its dimension alone does not show.
     */
    private static final double EASING = 1.5;

    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block block = new Quadratics(problem.joint()).largest(problem.unknowns());
        // Its children would be tied to each other, and could no longer be recentred.
        Block children = problem.continuous().without(block).where(one -> one.parents().stream()
                .anyMatch(block::contains));
        GaussianBlock gaussian =
                block.size() <= children.size() ? null : GaussianBlock.of(block, problem.joint(), EASING * toBeat);
        if (gaussian == null) {
            return Optional.empty();
        }
        Move draw = new Conditionals(problem.joint()).exact(gaussian);
        return Candidate.removing(
                        problem.without(block, gaussian::marginal), "integrated out", List.of(draw), EASING * toBeat)
                .map(plan -> new Candidate(plan.method(), plan.work() / EASING, plan.sweep()));
    }
}
