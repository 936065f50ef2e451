package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.slice.Slice;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Slice steps for the locations and scales of a hierarchy that carry its groups along (Yu and Meng 2011). Given groups
 * with weak data, those could move only a little in each sweep.
 */
public final class NonCentredMove implements Move {
    private static final int EVALUATIONS = 6;
    private static final int LARGEST_PARENT = 4;

    private final Block parents;
    private final BlockDensity density;

    private NonCentredMove(Block parents, BlockDensity density) {
        this.parents = parents;
        this.density = density;
    }

    /** Empty unless one unknown is the location or scale of another. */
    public static Optional<Move> of(Problem problem) {
        Block continuous = problem.continuous();
        Block children = continuous.where(one -> Centring.of(one, continuous) != null);
        Block parents = continuous.where(one -> one.dimension() <= LARGEST_PARENT
                && children.parameters().stream()
                        .anyMatch(child -> child.parents().contains(one.node())));
        return parents.isEmpty()
                ? Optional.empty()
                : Optional.of(new NonCentredMove(parents, problem.density(continuous, true)));
    }

    @Override
    public Block block() {
        return parents;
    }

    @Override
    public String method() {
        return "slice steps that carry the groups along";
    }

    @Override
    public String reason() {
        return "groups with weak data would hold them back";
    }

    @Override
    public double cost() {
        return EVALUATIONS
                * parents.dimension()
                * (density.cost() + 10.0 * density.coordinates().dimension());
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Carrying::new);
    }

    private final class Carrying implements Update {
        private final Rng rng;
        private final BlockDensity.Conditional target;
        private final int[] moved = density.coordinates().of(parents);
        private final Slice[] slices = new Slice[moved.length];

        Carrying(Point point) {
            rng = point.rng();
            target = density.at(point);
            Arrays.setAll(slices, i -> new Slice(1, Double.MIN_NORMAL));
        }

        @Override
        public void advance() {
            double[] position = target.load();
            for (int i = 0; i < moved.length; i++) {
                if (!slices[i].update(target, position, moved[i], rng)) {
                    return;
                }
            }
            target.store(position);
        }

        @Override
        public void freeze() {
            Arrays.stream(slices).forEach(Slice::freeze);
        }

        @Override
        public void persistTuning(StateCodec codec) {
            Arrays.stream(slices).forEach(slice -> slice.persistTuning(codec));
        }
    }
}
