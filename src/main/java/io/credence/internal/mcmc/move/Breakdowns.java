package io.credence.internal.mcmc.move;

import io.credence.internal.problem.density.Block;
import io.credence.internal.sampler.StateCodec;
import java.util.List;
import java.util.Optional;

/**
 * Counts the proposals that a chain refused only because rounding kept their density from being computed, as under a
 * scale near 0. If they are common, the posterior has mass where the chain cannot go.
 */
final class Breakdowns {
    private static final double HARMLESS_SHARE = 0.005;
    private static final int HARMLESS_COUNT = 5;

    private long sweeps;
    private long breakdowns;

    void addSweep() {
        sweeps++;
    }

    void add(long more) {
        breakdowns += more;
    }

    void clear() {
        sweeps = 0;
        breakdowns = 0;
    }

    void persist(StateCodec codec) {
        sweeps = codec.persist(sweeps);
        breakdowns = codec.persist(breakdowns);
    }

    static Optional<String> fault(List<Breakdowns> chains, Block block) {
        long sweeps = chains.stream().mapToLong(chain -> chain.sweeps).sum();
        long breakdowns = chains.stream().mapToLong(chain -> chain.breakdowns).sum();
        return breakdowns <= HARMLESS_COUNT + HARMLESS_SHARE * sweeps
                ? Optional.empty()
                : Optional.of("at " + breakdowns + " proposals for " + block + " rounding kept the density from being"
                        + " computed, so part of the posterior may have been missed. Give scales priors that keep them"
                        + " away from 0, and proper priors to whatever the data do not identify");
    }
}
