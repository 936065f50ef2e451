package io.credence.internal.abc.task;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.kernel.Logs;
import io.credence.random.Rng;

/** One thread's draws from a {@link ImportanceProposal}. */
final class ImportanceProposer {
    private final FittedMixture mixture;
    private final Simulation simulation;
    private final ProbitCoordinates coordinates;
    private final double[] free;
    private final double[] scratch;
    private final double[] unused;
    private double logPrior;

    ImportanceProposer(ImportanceProposal proposal, Simulation simulation) {
        this.mixture = proposal.mixture();
        this.simulation = simulation;
        this.coordinates = simulation.coordinates();
        this.free = new double[mixture.dimension()];
        this.scratch = new double[free.length];
        this.unused = new double[simulation.parameters().length];
    }

    /** Sets the simulation's parameters. Drawing again outside the support scales all weights alike. */
    void draw(Rng rng) {
        do {
            if (rng.nextDouble() < ImportanceProposal.PRIOR_SHARE) {
                simulation.drawPrior();
                boolean inside = coordinates.unconstrain(simulation.parameters(), rng, free);
                logPrior = inside ? coordinates.constrain(free, unused) : Double.NaN;
                return;
            }
            mixture.draw(rng, free);
            logPrior = coordinates.constrain(free, simulation.parameters());
        } while (!Double.isFinite(logPrior));
    }

    /**
     * The log of prior over proposal at the last draw. Only the prior reaches a point that has rounded onto a bound.
     */
    double logWeight() {
        double ratio =
                Double.isFinite(logPrior) ? mixture.logDensity(free, scratch) - logPrior : Double.NEGATIVE_INFINITY;
        return -Logs.logAddExp(
                Math.log(ImportanceProposal.PRIOR_SHARE), Math.log1p(-ImportanceProposal.PRIOR_SHARE) + ratio);
    }
}
