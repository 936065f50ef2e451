package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.random.Rng;

/** One thread's draws from a {@link ImportanceProposal}. */
final class ImportanceProposer {
    private final ImportanceProposal proposal;
    private final double logLeastWeight;
    private final Simulation simulation;
    private final ProbitCoordinates coordinates;
    private final double[] free;
    private final double[] scratch;
    private final double[] unused;
    private double logPrior;

    ImportanceProposer(ImportanceProposal proposal, Simulation simulation) {
        this.proposal = proposal;
        this.logLeastWeight = Math.log(proposal.leastWeight());
        this.simulation = simulation;
        this.coordinates = simulation.coordinates();
        this.free = new double[proposal.mixture().dimension()];
        this.scratch = new double[free.length];
        this.unused = new double[simulation.parameters().length];
    }

    /**
     * Sets the simulation's parameters. Drawing again, in thinning or outside the support, scales all weights alike.
     */
    void draw(Rng rng) {
        do {
            drawInSupport(rng);
        } while (proposal.leastWeight() > 0
                && proposal.logWeight(free, logPrior, scratch) < logLeastWeight - rng.nextExponential());
    }

    private void drawInSupport(Rng rng) {
        do {
            if (rng.nextDouble() < ImportanceProposal.PRIOR_SHARE) {
                simulation.drawPrior();
                boolean inside = coordinates.unconstrain(simulation.parameters(), rng, free);
                logPrior = inside ? coordinates.constrain(free, unused) : Double.NaN;
                return;
            }
            proposal.mixture().draw(rng, free);
            logPrior = coordinates.constrain(free, simulation.parameters());
        } while (!Double.isFinite(logPrior));
    }

    /** The log of prior over proposal at the last draw. */
    double logWeight() {
        return Math.max(logLeastWeight, proposal.logWeight(free, logPrior, scratch));
    }
}
