package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.Tuning;
import io.credence.random.Rng;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Lengthens an exact chain until it shows that cheap draws keep the promise, or that they never will. */
final class Audit {
    private static final int SHORTEST_WARMUP = 24;
    private static final int WARMUP_FOR_EACH = 8;
    private static final int FEWEST_SWEEPS = 64;
    private static final int SWEEPS_FOR_EACH_CONTROL = 10;
    private static final double GROWTH = 1.3;
    /** By now an exact run would be well on its way. */
    private static final int MOST_SWEEPS = 2000;
    /** The share of a scale's variance that may lie well beyond the chain's draws. */
    private static final double MOST_UNSEEN = 0.04;
    /** A small field gets the most draws, and a large one about so many numbers. */
    private static final int FEWEST_DRAWS = 1200;

    private static final int MOST_DRAWS = 4000;
    private static final int NUMBERS = 8_000_000;
    /** The noise of the draws is made twice, from this stream. */
    private static final long NOISE = 1;

    private final Walk walk;
    private final Point point;
    private final Workers workers;
    private final ShapeMoments shape;
    private final FieldMoments field;
    private int sweeps;

    Audit(Problem problem, Walk walk, Point point, Workers workers) {
        this.walk = walk;
        this.point = point;
        this.workers = workers;
        this.shape = new ShapeMoments(problem, walk);
        this.field = new FieldMoments(problem, walk);
    }

    int sweeps() {
        return sweeps;
    }

    /** A multiple of four. */
    int draws() {
        return Math.max(
                        FEWEST_DRAWS,
                        Math.min(MOST_DRAWS, NUMBERS / Math.max(1, walk.field().size())))
                & -4;
    }

    /** What puts each of the draws into the point in turn. */
    Runnable passedDraws() throws Refusal {
        warmUp();

        int wanted =
                Math.max(FEWEST_SWEEPS, SWEEPS_FOR_EACH_CONTROL * SteinWeights.CONTROLS_FOR_EACH * walk.dimension());
        while (true) {
            for (; sweeps < wanted; sweeps++) {
                advance();
                shape.add(field.add());
            }
            ShapeMoments.Sample sample = shape.sample(draws(), point.rng());
            double shapingError = sample.discrepancies().stream()
                    .mapToDouble(Discrepancy::error)
                    .max()
                    .orElse(0);
            Discrepancy worst = Stream.concat(
                            sample.discrepancies().stream(), field.discrepancies(draws(), shapingError).stream())
                    .max(Comparator.comparingDouble(Discrepancy::bound))
                    .orElseThrow();
            if (worst.bound() <= Discrepancy.LIMIT) {
                if (Outskirts.unseenShare(walk, shape, workers) < MOST_UNSEEN) {
                    return drawsAt(sample.positions(), field.shift());
                }
                if (sweeps >= MOST_SWEEPS) {
                    throw new Refusal("The posterior of " + walk.shaping() + " has a long tail.");
                }
            } else if (isHopeless(worst)) {
                throw new Refusal(worst.toString());
            }
            wanted = Math.min(MOST_SWEEPS, (int) (GROWTH * sweeps));
        }
    }

    private void warmUp() {
        int length = Math.max(SHORTEST_WARMUP, WARMUP_FOR_EACH * walk.dimension());
        for (int sweep = 0; sweep < length; sweep++) {
            advance();
            if (2 * sweep >= length) {
                shape.glimpse();
            }
        }
        walk.settle();
    }

    /** The proposals go on learning, ever more seldom, since a warm-up long enough for them would double the cost. */
    private void advance() {
        workers.checkCancelled();
        walk.advance();
        walk.tunings().forEach(Tuning::learn);
    }

    /** True at the end, and as soon as the draws are plainly off or the longest chain would be far too short. */
    private boolean isHopeless(Discrepancy worst) {
        return sweeps >= MOST_SWEEPS
                || worst.estimate() - 2 * worst.error() > Discrepancy.LIMIT
                || (sweeps > MOST_SWEEPS / 8
                        && !(worst.error() * Math.sqrt((double) sweeps / MOST_SWEEPS) < Discrepancy.LIMIT / 2));
    }

    /** The noise is centred over the draws, so that their means carry next to none of it. */
    private Runnable drawsAt(List<double[]> positions, double[] shift) {
        long seed = point.rng().nextLong();
        Rng rng = Rng.of(seed, NOISE);
        double[] noise = new double[shift.length];
        double[] centre = new double[shift.length];
        double[] values = new double[shift.length];
        for (int draw = 0; draw < positions.size(); draw++) {
            rng.fillGaussian(noise);
            Blocks.addScaled(noise, 1.0 / positions.size(), centre);
        }
        Rng again = Rng.of(seed, NOISE);
        JoinedArrays drawn = walk.field().at(point);
        Iterator<double[]> next = positions.iterator();
        return () -> {
            again.fillGaussian(noise);
            Blocks.subtract(noise, centre, noise);
            walk.colour(next.next(), noise, values);
            Blocks.add(values, shift, values);
            drawn.writeFrom(values);
        };
    }
}
