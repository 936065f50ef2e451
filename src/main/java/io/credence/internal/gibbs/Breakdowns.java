package io.credence.internal.gibbs;

import io.credence.internal.density.Block;
import io.credence.internal.step.Cargo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Counts the proposals that a move refused only because rounding broke its factorisation, as under a scale near 0. If
 * they are common, the posterior has mass where the move cannot go.
 */
final class Breakdowns {
    private static final double HARMLESS_SHARE = 0.005;
    private static final int HARMLESS_COUNT = 5;

    private final List<Count> chains = new ArrayList<>();

    /** One chain's count. */
    static final class Count {
        long sweeps;
        long breakdowns;

        void clear() {
            sweeps = 0;
            breakdowns = 0;
        }

        void carry(Cargo cargo) {
            sweeps = cargo.carry(sweeps);
            breakdowns = cargo.carry(breakdowns);
        }
    }

    Count newChain() {
        chains.add(new Count());
        return chains.get(chains.size() - 1);
    }

    Optional<String> fault(Block block) {
        long sweeps = chains.stream().mapToLong(count -> count.sweeps).sum();
        long breakdowns = chains.stream().mapToLong(count -> count.breakdowns).sum();
        return breakdowns <= HARMLESS_COUNT + HARMLESS_SHARE * sweeps
                ? Optional.empty()
                : Optional.of(breakdowns + " proposals left " + block + " too tightly bound to compute, so part of the"
                        + " posterior may have been missed. Give scales priors that keep them away from 0, and"
                        + " proper priors to whatever the data do not identify");
    }
}
