package io.credence.internal.abc.learning;

import io.credence.internal.abc.simulation.Space;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.random.Rng;
import java.util.Arrays;

/**
 * Where the next round simulates, and what it will look at. Plain data.
 *
 * @param inSupport the share of the proposal that the prior allows
 */
public record Aim(ImportanceProposal proposal, double inSupport, Region region) {
    private static final int TRIES = 2_000;

    static Aim on(Space space, ImportanceProposal proposal, Rng rng) {
        double[][] points = new double[TRIES][space.size()];
        Arrays.stream(points).forEach(point -> proposal.mixture().draw(rng, point));
        long allowed = Math.max(
                1,
                Arrays.stream(space.logPriors(points)).filter(Double::isFinite).count());
        return new Aim(proposal, (double) allowed / TRIES, Region.around(proposal.mixture(), rng));
    }
}
