package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.model.Summaries;
import io.credence.random.Rng;
import java.util.Arrays;

/**
 * The part of the parameters' space that a round looks at: far more than the posterior as it was last known, but often
 * so little of the prior that small networks can fit it closely. Plain data.
 *
 * @param edge the envelope's log density where the region ends
 * @param rim the same where its outer part begins
 */
public record Region(FittedMixture envelope, double edge, double rim) {
    private static final double WIDENING = 1.5;
    private static final int DRAWS = 4_000;
    private static final double OUTSIDE = 0.001;
    private static final double BEYOND_RIM = 0.01;

    static Region around(FittedMixture proposal, Rng rng) {
        FittedMixture envelope = proposal.widened(WIDENING);
        double[] point = new double[envelope.dimension()];
        double[] heights = new double[DRAWS];
        for (int i = 0; i < DRAWS; i++) {
            envelope.draw(rng, point);
            heights[i] = envelope.logDensity(point);
        }
        double[] levels = Summaries.quantiles(OUTSIDE, BEYOND_RIM).of(heights);
        return new Region(envelope, levels[0], levels[1]);
    }

    boolean holds(double[] free) {
        return envelope.logDensity(free) >= edge;
    }

    double shareOnRim(double[][] points) {
        return (double) Arrays.stream(points)
                        .filter(point -> envelope.logDensity(point) < rim)
                        .count()
                / points.length;
    }
}
