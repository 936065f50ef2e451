package io.credence.internal.plan;

import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.step.slice.SliceTuning;
import io.credence.internal.step.slice.SliceWalker;
import java.util.List;
import java.util.Optional;

/** Slice steps and independence proposals for a few parameters that have no gradient. */
final class GradientFreeMove extends WalkerMove<SliceWalker> {

    GradientFreeMove(Joint joint, Block block, String reason) {
        super(
                joint,
                BlockDensity.of(joint, Coordinates.unconstrained(block), false),
                "slice steps along learnt axes",
                reason,
                SliceWalker::new,
                walkers -> Optional.of(new SliceTuning(walkers)));
    }

    @Override
    public double cost() {
        return super.cost() * 6 * block().size();
    }

    @Override
    public List<Move> forScouts() {
        return List.of(copy());
    }
}
