package io.credence.mcmc;

import io.credence.internal.mcmc.Evidence;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;

/**
 * The result of {@link Tempering}: draws, and the evidence. Its chains are independent populations of particles, and
 * no quantity reports more effective draws than their spread shows.
 */
public final class TemperedPosterior extends Posterior {
    static {
        Evidence.ATTACH.give(TemperedPosterior::new);
    }

    private final Estimate logEvidence;

    TemperedPosterior(Posterior draws, Estimate logEvidence) {
        super(draws);
        this.logEvidence = logEvidence;
    }

    /** The log marginal likelihood: the log of the prior mean of all likelihoods and factors together. */
    public Estimate logEvidence() {
        return logEvidence;
    }

    /** The log of how many times as probable the data are under this model as under another of the same data. */
    public Estimate logBayesFactor(TemperedPosterior other) {
        return new Estimate(
                logEvidence.value() - other.logEvidence.value(),
                Math.hypot(logEvidence.standardError(), other.logEvidence.standardError()));
    }

    @Override
    public String toString() {
        return super.toString().stripTrailing() + "\nlog evidence: " + logEvidence;
    }
}
