package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Neighbours;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Changes two discrete elements that share a row at once: it swaps them, or shifts both. That keeps a total, or a
 * difference, which a constraint or strong data would not let either change alone.
 */
final class PairMove implements Move {
    private static final int MOST_TRIES = 64;

    private final BlockDensity density;
    private final int[][] neighbours;
    private final int[] tied;
    private final int tries;

    private PairMove(Block block, Joint joint, int[][] neighbours) {
        this.density = BlockDensity.of(joint, Coordinates.asDeclared(block));
        this.neighbours = neighbours;
        this.tied = IntStream.range(0, neighbours.length)
                .filter(i -> neighbours[i].length > 0)
                .toArray();
        // Updating the elements singly takes about as many evaluations as an element has neighbours.
        this.tries = Math.min(
                MOST_TRIES,
                1
                        + Arrays.stream(neighbours)
                                .mapToInt(near -> near.length)
                                .max()
                                .orElse(0));
    }

    /** Empty if no row reads two of the block's elements. */
    static Optional<Move> of(Block block, Joint joint) {
        List<Reads> reads = joint.touching(block).stream()
                .map(new Dependence(block.variables())::of)
                .toList();
        return Optional.ofNullable(Neighbours.of(block.size(), reads))
                .filter(neighbours -> Arrays.stream(neighbours).anyMatch(near -> near.length > 0))
                .map(neighbours -> new PairMove(block, joint, neighbours));
    }

    @Override
    public Block block() {
        return density.coordinates().block();
    }

    @Override
    public String method() {
        return "Metropolis-Hastings on pairs";
    }

    @Override
    public String reason() {
        return "the values are discrete, and depend on each other";
    }

    @Override
    public double cost() {
        return (1.0 + tries) * (density.cost() + block().size());
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, point -> {
            BlockDensity.Conditional target = density.at(point);
            MetropolisKernel kernel = new MetropolisKernel(target, this::propose, target.load());
            return () -> {
                kernel.restart(target.load());
                for (int i = 0; i < tries; i++) {
                    kernel.advance(point.rng());
                }
                target.store(kernel.position());
            };
        });
    }

    private void propose(double[] from, double[] candidate, Rng rng) {
        System.arraycopy(from, 0, candidate, 0, from.length);
        int one = tied[rng.nextInt(tied.length)];
        int other = neighbours[one][rng.nextInt(neighbours[one].length)];
        int kind = rng.nextInt(3);
        // Half of the shifts are by 1, and the rest by ever more.
        double shift = (rng.nextBoolean() ? 1 : -1) * Math.floor(1 / rng.nextOpenDouble());
        candidate[one] = kind == 0 ? from[other] : from[one] + shift;
        candidate[other] = kind == 0 ? from[one] : from[other] + (kind == 1 ? shift : -shift);
    }
}
