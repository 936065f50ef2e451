package io.credence.internal.plan;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.step.slice.SliceTuning;
import io.credence.internal.step.slice.SliceWalker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Slice steps and independence proposals for a few parameters that have no gradient. */
final class GradientFreeMove extends WalkerMove<SliceWalker> {
    private static final int SCOUTING_SWEEPS = 15;

    private final Joint joint;

    GradientFreeMove(Joint joint, Block block, String reason) {
        super(
                joint,
                BlockDensity.of(joint, Coordinates.unconstrained(block), false),
                "slice steps along learnt axes",
                reason,
                SliceWalker::new,
                walkers -> Optional.of(new SliceTuning(walkers)));
        this.joint = joint;
    }

    @Override
    public double cost() {
        return super.cost() * 6 * block().size();
    }

    /** Sends out many short chains, and starts the real ones as far apart as those that found mass ended. */
    @Override
    public void relocate(List<Point> points, ObjIntConsumer<Point> placeStart) {
        if (!joint.isIsolated(block())) {
            return;
        }
        Point scratch = new Point(joint.model(), points.get(0).rng());
        BlockDensity.Conditional target = density.at(scratch);
        List<SliceWalker> scouts = new ArrayList<>();
        for (int i = 0; i < Modes.SCOUTS; i++) {
            placeStart.accept(scratch, i);
            SliceWalker scout = new SliceWalker(target, target.load());
            for (int sweep = 0; sweep < SCOUTING_SWEEPS; sweep++) {
                scout.advance(scratch.rng());
            }
            scouts.add(scout);
        }
        scouts.sort(Comparator.comparingDouble(SliceWalker::logDensity).reversed());
        double floor = scouts.get(0).logDensity() - Modes.NEGLIGIBLE - 2.0 * target.dimension();
        List<double[]> found = scouts.stream()
                .filter(scout -> scout.logDensity() >= floor)
                .map(SliceWalker::position)
                .toList();
        List<double[]> chosen = new ArrayList<>();
        for (Point point : points) {
            double[] next = Collections.max(found, Comparator.comparingDouble(position -> distance(position, chosen)));
            chosen.add(next);
            target.store(next);
            block().at(point).writeFrom(block().at(scratch));
        }
    }

    private static double distance(double[] position, List<double[]> others) {
        return others.stream()
                .mapToDouble(other -> IntStream.range(0, other.length)
                        .mapToDouble(i -> Math.abs(position[i] - other[i]))
                        .sum())
                .min()
                .orElse(0);
    }
}
