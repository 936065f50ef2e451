package io.credence.internal.abc.task;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Space;
import io.credence.random.Rng;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a round of SMC draws its parameters. The best proposal goes as the square root of the posterior, so a mixture
 * fitted to the last population is widened and flattened. Earlier proposals and the prior keep a share, which bounds
 * every weight. Weighing a particle costs a few densities, however large the population.
 */
public record ImportanceProposal(FittedMixture mixture) {
    static final double PRIOR_SHARE = 0.03;
    private static final double WIDE_SHARE = 0.1;
    private static final double EARLIER_SHARE = 0.25;
    private static final double LEAST_SHARE = 0.002;

    public static ImportanceProposal fit(
            Space space, List<Particle> population, @Nullable ImportanceProposal earlier, Rng rng) {
        double[] weights = Weights.tamed(Particle.weights(population));
        FittedMixture fitted =
                FittedMixture.fit(space.free(population, rng), weights, rng).flattened();
        // Twice the variance suits one dimension; in many, the same loss of effective draws allows far less.
        // A fit to few particles may be too narrow by chance, so it gets more.
        double widening = 1 + (1 + 8 / Math.sqrt(Weights.effectiveSize(weights))) / Math.sqrt(space.size());
        FittedMixture own = fitted.widened(widening).with(WIDE_SHARE, fitted.widened(widening * widening));
        return new ImportanceProposal(
                earlier == null ? own : own.with(EARLIER_SHARE, earlier.mixture).pruned(LEAST_SHARE));
    }
}
