package io.credence.internal.start;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.kernel.Blocks;
import io.credence.internal.parallel.Workers;
import io.credence.internal.step.Tuning;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Many short chains from dispersed starts, which look for modes under any plan. The real chains then start where the
 * scouts that found mass lie furthest apart, so that the diagnostics see it if they cannot cross.
 */
public final class Scouts {
    /** Four chains all miss a mode that draws a third of the starts in one run of five; these, in one of 650. */
    static final int COUNT = 16;

    private static final long FIRST_STREAM = 1L << 33;
    private static final int MOST_ELEMENTS = 200_000;
    private static final int STRETCH = 5;
    private static final int ROUND = 4 * STRETCH;
    private static final int MOST_ROUNDS = 6;
    private static final int BATCHES = 5;
    private static final int[] LONGER_LOOKS = {3 * ROUND, 20 * ROUND};

    /** Scouts whose means differ by ten sds are in separate modes, or else mix so slowly that scouting costs little. */
    private static final double APART = 100;

    private final Block block;
    private final int dimension;
    private final List<Scout> scouts = new ArrayList<>();
    private final List<Tuning> tunings;
    private final Workers workers;

    private Scouts(Joint joint, Block block, List<Move> moves, Starts starts, long seed, Workers workers) {
        this.block = block;
        this.workers = workers;
        BlockDensity logDensity = levelOf(joint, block);
        this.dimension = logDensity.coordinates().dimension();
        for (int i = 0; i < COUNT; i++) {
            Point point = new Point(joint.model(), Rng.of(seed, FIRST_STREAM + i));
            starts.place(point, i);
            scouts.add(new Scout(point, moves, logDensity));
        }
        this.tunings = Move.tunings(moves);
    }

    /** Moves these moves' parameters to better starts if there may be several modes, and says if there seem to be. */
    public static boolean relocate(
            List<Point> points, Joint joint, List<Move> moves, Starts starts, long seed, Workers workers) {
        Block block = new Block(moves.stream()
                .flatMap(move -> move.block().priors().stream())
                .distinct()
                .toList());
        if (points.size() < COUNT && block.size() <= MOST_ELEMENTS && Terrain.mayHaveSeveralModes(joint, block)) {
            List<Move> own =
                    moves.stream().flatMap(move -> move.forScouts().stream()).toList();
            Scouts party = new Scouts(joint, block, own, starts, seed, workers);
            List<Scout> found = party.explore();
            party.spread(found, points);
            return party.rivalsLag(found).isPresent();
        }
        return false;
    }

    /** The density by which chains are compared. It is non-centred, or the neck of a funnel would look best of all. */
    public static BlockDensity levelOf(Joint joint, Block block) {
        return BlockDensity.of(joint, Coordinates.recentred(block), false);
    }

    /** The scouts whose places are worth starting from. */
    private List<Scout> explore() {
        advance(ROUND / 2);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            advance(ROUND);
            if (scouts.stream().filter(Scout::isClimbing).count() <= COUNT / 4) {
                return sifted();
            }
        }
        return scouts.stream()
                .sorted(Comparator.comparingDouble(Scout::level).reversed())
                .limit(COUNT / 2)
                .toList();
    }

    /** A minor mode would fail the run for nothing, and only a longer look tells it from a real one or a slow scout. */
    private List<Scout> sifted() {
        for (int sweeps : LONGER_LOOKS) {
            List<Scout> found = withMass(Scout::noise);
            OptionalDouble lag = rivalsLag(found);
            if (lag.isEmpty() || lag.getAsDouble() < Modes.NEGLIGIBLE) {
                return found;
            }
            advance(sweeps);
        }
        return withMass(Scout::levelError);
    }

    /** How far below the best scout lies the highest of those in another mode, if there are any. */
    private OptionalDouble rivalsLag(List<Scout> found) {
        double[] variances = variances(found);
        Scout best = Collections.max(scouts, Comparator.comparingDouble(Scout::level));
        return found.stream()
                .filter(scout -> scout.distance(best, variances) > APART)
                .mapToDouble(scout -> best.level() - scout.level())
                .min();
    }

    private void advance(int sweeps) {
        scouts.forEach(scout -> scout.beginRound(sweeps));
        for (int done = 0; done < sweeps; done += STRETCH) {
            workers.forEach(COUNT, i -> scouts.get(i).advance());
            tunings.forEach(Tuning::learn);
        }
    }

    /** Each element's variance within a scout's round, on average. */
    private double[] variances(List<Scout> found) {
        double[] variances = new double[dimension];
        Arrays.fill(variances, Double.MIN_NORMAL);
        found.forEach(scout -> Blocks.addScaled(scout.squares, 1.0 / scout.count / found.size(), variances));
        return variances;
    }

    private void spread(List<Scout> found, List<Point> points) {
        double[] variances = variances(found);
        List<Scout> chosen = new ArrayList<>();
        for (int c = 0; c < points.size() && !found.isEmpty(); c++) {
            chosen.add(
                    c >= found.size()
                            ? chosen.get(c % found.size())
                            : Collections.max(found, Comparator.comparingDouble(scout -> chosen.stream()
                                    .mapToDouble(other -> scout.distance(other, variances))
                                    .min()
                                    .orElse(scout.level()))));
            block.at(points.get(c)).writeFrom(chosen.get(c).values);
        }
    }

    /** A scout is passed over only if it lies far below the best both in density and in the mass around it. */
    private List<Scout> withMass(ToDoubleFunction<Scout> error) {
        double gap = Modes.NEGLIGIBLE
                + 5 * scouts.stream().mapToDouble(error).sorted().toArray()[COUNT / 2];
        double level = scouts.stream().mapToDouble(Scout::level).max().orElseThrow();
        double mass = scouts.stream().mapToDouble(Scout::logMass).max().orElseThrow();
        return scouts.stream()
                .filter(scout -> scout.level() > level - gap || scout.logMass() > mass - gap)
                .toList();
    }

    /** One short chain, and the moments of its latest round. */
    private final class Scout {
        private final List<Update> updates;
        private final BlockDensity.Conditional target;
        private final Arrayed values;

        private final double[] means = new double[dimension];
        private final double[] squares = new double[dimension];
        private double[] levels = {};
        private int count;

        Scout(Point point, List<Move> moves, BlockDensity density) {
            updates = moves.stream().map(move -> move.bind(point)).toList();
            target = density.at(point);
            values = block.at(point);
        }

        void beginRound(int sweeps) {
            levels = new double[sweeps];
            count = 0;
            Arrays.fill(means, 0);
            Arrays.fill(squares, 0);
        }

        void advance() {
            for (int sweep = 0; sweep < STRETCH; sweep++) {
                workers.checkCancelled();
                updates.forEach(Update::advance);
                double[] present = target.load();
                levels[count++] = target.logDensity(present);
                for (int i = 0; i < present.length; i++) {
                    double offset = present[i] - means[i];
                    means[i] += offset / count;
                    squares[i] += offset * (present[i] - means[i]);
                }
            }
        }

        /** The mean log density of the later half. */
        double level() {
            return meanLevel(count / 2, count);
        }

        private double meanLevel(int from, int to) {
            return Arrays.stream(levels, from, to).average().orElseThrow();
        }

        /** The sd of one log density about the level. */
        double noise() {
            return spreadOfBatches(count / 2);
        }

        double levelError() {
            return spreadOfBatches(BATCHES) / Math.sqrt(BATCHES - 1);
        }

        private double spreadOfBatches(int batches) {
            int length = count / 2 / batches;
            double level = level();
            return Math.sqrt(IntStream.range(0, batches)
                    .mapToDouble(k -> Math.pow(meanLevel(count - (k + 1) * length, count - k * length) - level, 2))
                    .average()
                    .orElseThrow());
        }

        boolean isClimbing() {
            return !(level() - meanLevel(0, count / 2) < 1 + 3 * noise());
        }

        /** The level, and but for a constant the entropy of independent elements with these spreads. */
        double logMass() {
            return level()
                    + 0.5
                            * Arrays.stream(squares)
                                    .map(square -> Math.log(square + Double.MIN_NORMAL))
                                    .sum();
        }

        /** The squared distance in the element that differs most. A sum would drown one such element in the rest. */
        double distance(Scout other, double[] variances) {
            return IntStream.range(0, means.length)
                    .mapToDouble(i -> Math.pow(means[i] - other.means[i], 2) / variances[i])
                    .max()
                    .orElse(0);
        }
    }
}
