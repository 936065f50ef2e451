package io.credence.internal.abc.task;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Where a round of SMC draws its parameters. The best proposal goes as the square root of the posterior, so a mixture
 * fitted to the last population is widened and flattened. Earlier proposals and the prior keep a share, which bounds
 * every weight. Weighing a particle costs a few densities, however large the population.
 *
 * @param leastWeight draws of a smaller weight are thinned out before they are simulated, and those left get this one
 */
public record ImportanceProposal(FittedMixture mixture, double leastWeight) {
    static final double PRIOR_SHARE = 0.03;
    private static final double WIDE_SHARE = 0.1;
    private static final double GENEROUS_WIDE_SHARE = 0.7;
    private static final double EARLIER_SHARE = 0.25;
    private static final double LEAST_SHARE = 0.002;

    public static ImportanceProposal fit(
            Space space, List<Particle> population, @Nullable ImportanceProposal earlier, Rng rng) {
        return fit(space, population, earlier, WIDE_SHARE, FittedMixture::flattened, rng);
    }

    /** For a network to learn from, which needs many simulations in a narrow mode too. */
    public static ImportanceProposal fitEven(Space space, List<Particle> population, Rng rng) {
        return fit(space, population, null, WIDE_SHARE, FittedMixture::evened, rng);
    }

    /** With heavier tails, for a run that can spend simulations so that no particle far out gets a large weight. */
    public static ImportanceProposal fitWide(
            Space space, List<Particle> population, @Nullable ImportanceProposal earlier, Rng rng) {
        return fit(space, population, earlier, GENEROUS_WIDE_SHARE, FittedMixture::flattened, rng);
    }

    private static ImportanceProposal fit(
            Space space,
            List<Particle> population,
            @Nullable ImportanceProposal earlier,
            double wideShare,
            UnaryOperator<FittedMixture> reshared,
            Rng rng) {
        double[] weights = Weights.tamed(Particle.weights(population));
        FittedMixture fitted = reshared.apply(FittedMixture.fit(space.free(population, rng), weights, rng));
        // Twice the variance suits one dimension; in many, the same loss of effective draws allows far less.
        // A fit to few particles may be too narrow by chance, so it gets more.
        double widening = 1 + (1 + 8 / Math.sqrt(Weights.effectiveSize(weights))) / Math.sqrt(space.size());
        FittedMixture own = fitted.widened(widening).with(wideShare, fitted.widened(widening * widening));
        return new ImportanceProposal(
                earlier == null ? own : own.with(EARLIER_SHARE, earlier.mixture).pruned(LEAST_SHARE), 0);
    }

    /**
     * With rejection control (Liu, Chen and Wong 1998) at a multiple of the posterior's mean weight. Where data and
     * prior conflict, the draws that overshoot toward the data match far more often, and would crowd out those that
     * carry the weight.
     */
    public ImportanceProposal thinned(Space space, List<Particle> population, double multiple, Rng rng) {
        ProbitCoordinates coordinates = space.coordinates();
        double[][] points = space.free(population, rng);
        double[] shares = Weights.tamed(Particle.weights(population));
        double[] unused = population.get(0).parameters().clone();
        double[] scratch = new double[space.size()];
        double mean = 0;
        for (int i = 0; i < points.length; i++) {
            mean += shares[i] * Math.exp(logWeight(points[i], coordinates.constrain(points[i], unused), scratch));
        }
        return new ImportanceProposal(mixture, multiple * mean);
    }

    /** The log of prior over proposal, before thinning. Only the prior reaches a point with no finite density. */
    public double logWeight(double[] free, double logPrior, double[] scratch) {
        double ratio =
                Double.isFinite(logPrior) ? mixture.logDensity(free, scratch) - logPrior : Double.NEGATIVE_INFINITY;
        return -Logs.logAddExp(Math.log(PRIOR_SHARE), Math.log1p(-PRIOR_SHARE) + ratio);
    }
}
