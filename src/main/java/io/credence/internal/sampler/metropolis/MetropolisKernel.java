package io.credence.internal.sampler.metropolis;

import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;

/** Metropolis–Hastings: one proposal for each sweep. A rejected proposal repeats the position. */
public final class MetropolisKernel implements MarkovKernel {
    private final Target target;
    private final Proposer proposal;
    private double[] position;
    private double[] candidate;
    private double logDensity;
    private long proposed;
    private long accepted;

    /** A kernel at a copy of {@code start}. */
    public MetropolisKernel(Target target, Proposer proposal, double[] start) {
        this.target = target;
        this.proposal = proposal;
        position = start.clone();
        candidate = start.clone();
        logDensity = target.logDensity(position);
    }

    @Override
    public void advance(Rng rng) {
        move(proposal, rng);
    }

    /** Makes one move by any proposal, and says whether it was accepted. */
    public boolean move(Proposer by, Rng rng) {
        by.propose(position, candidate, rng);
        double candidateLogDensity = target.logDensity(candidate);
        proposed++;
        if (!Double.isFinite(candidateLogDensity)) {
            return false;
        }
        double logRatio = candidateLogDensity - logDensity + by.logHastings(position, candidate);
        boolean accept = logRatio >= 0 || -rng.nextExponential() < logRatio;
        if (accept) {
            double[] previous = position;
            position = candidate;
            candidate = previous;
            logDensity = candidateLogDensity;
            accepted++;
        }
        return accept;
    }

    @Override
    public void persist(StateCodec codec) {
        codec.persist(position);
        logDensity = codec.persist(logDensity);
        proposed = codec.persist(proposed);
        accepted = codec.persist(accepted);
    }

    @Override
    public double[] position() {
        return position;
    }

    @Override
    public void restart(double[] newPosition) {
        moveTo(newPosition, target.logDensity(newPosition));
    }

    /** Copies a position whose log density is known. */
    public void moveTo(double[] newPosition, double newLogDensity) {
        System.arraycopy(newPosition, 0, position, 0, position.length);
        logDensity = newLogDensity;
    }

    /** The log density at the position. */
    public double logDensity() {
        return logDensity;
    }

    /** The share of proposals accepted since the count was last cleared; NaN before the first. */
    public double acceptanceRate() {
        return (double) accepted / proposed;
    }

    /** Starts counting proposals afresh. */
    public void clearCounts() {
        proposed = 0;
        accepted = 0;
    }
}
