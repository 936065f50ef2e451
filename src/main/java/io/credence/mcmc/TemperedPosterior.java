package io.credence.mcmc;

import io.credence.internal.draws.Draws;
import io.credence.internal.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;

/**
 * The result of {@link Tempering}: draws, and the evidence. Its chains are independent populations of particles, and
 * no quantity reports more effective draws than their spread shows.
 */
public final class TemperedPosterior extends Posterior {
    private final Estimate logEvidence;

    TemperedPosterior(Model model, Draws draws, long seed, Estimate logEvidence) {
        super(Fit.posterior(model, draws, seed));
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
