package io.credence.internal.plan;

import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.step.metropolis.MetropolisWalker;
import io.credence.internal.step.metropolis.Proposer;
import io.credence.internal.step.metropolis.RandomWalkTuning;
import io.credence.internal.step.metropolis.RandomWalker;
import java.util.Optional;

/** The Metropolis–Hastings moves. */
public final class MetropolisMoves {
    private MetropolisMoves() {}

    static Move adaptive(Joint joint, Block block, String reason) {
        return new WalkerMove<>(
                joint,
                BlockDensity.of(joint, Coordinates.unconstrained(block), false),
                "adaptive random-walk Metropolis",
                reason,
                RandomWalker::new,
                walkers -> Optional.of(new RandomWalkTuning(walkers)));
    }

    /** A user's proposal, on the parameters' own scale. */
    public static Move fixed(Joint joint, Block block, Proposer proposal) {
        return new WalkerMove<>(
                joint,
                BlockDensity.of(joint, Coordinates.asDeclared(block), false),
                "Metropolis-Hastings",
                "you gave the proposal",
                (target, start) -> new MetropolisWalker(target, proposal, start),
                walkers -> Optional.empty());
    }
}
