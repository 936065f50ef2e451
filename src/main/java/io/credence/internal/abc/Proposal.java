package io.credence.internal.abc;

import io.credence.internal.abc.fit.Mixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.random.Rng;
import java.util.List;

/**
 * Where a round of SMC draws its parameters: a widened mixture fitted to the last population, and now and then the
 * prior, which bounds every weight. Weighing a particle costs a few densities, however large the population.
 */
public record Proposal(Mixture mixture) {
    static final double PRIOR_SHARE = 0.03;
    private static final double WIDE_SHARE = 0.1;

    static Proposal fit(Space space, List<Particle> population, Rng rng) {
        double[][] points = space.free(population, rng);
        double[] weights = Weights.clipped(Particle.weights(population));
        Mixture fitted = Mixture.fit(points, weights, rng);
        // Twice the variance suits one dimension; in many, the same loss of effective draws allows far less.
        // A fit to few particles may be too narrow by chance, so it gets more.
        double widening = 1 + (1 + 8 / Math.sqrt(Weights.effectiveSize(weights))) / Math.sqrt(space.size());
        return new Proposal(fitted.widened(widening).with(WIDE_SHARE, fitted.widened(widening * widening * widening)));
    }
}
