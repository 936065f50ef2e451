package io.credence.mcmc;

import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.random.Rng;

/** A user's proposal with its Hastings correction. Elements that it does not set stay as they are. */
record CorrectedProposal(Proposal proposal) implements Proposer {
    @Override
    public void propose(double[] from, double[] candidate, Rng rng) {
        System.arraycopy(from, 0, candidate, 0, from.length);
        proposal.propose(from, candidate, rng);
    }

    @Override
    public double logHastings(double[] from, double[] candidate) {
        return proposal.logDensity(candidate, from) - proposal.logDensity(from, candidate);
    }
}
