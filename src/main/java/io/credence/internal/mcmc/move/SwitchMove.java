package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.discrete.Switch;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.slice.Slice;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Changes a switch and redraws its partners in one Metropolis–Hastings step. They are proposed from where warm-up found
 * them under the new value, as with the pseudo-priors of Carlin and Chib (1995).
 */
public final class SwitchMove implements Move {

    private static final double DEGREES = 4;

    /** The moments forget at this rate, so that they follow the chain in from its start. */
    private static final double FORGETTING = 0.05;

    private final BlockDensity density;
    private final List<Switch> switches;
    private final Block block;

    /** Each element's coordinate. */
    private final int[] coordinates;

    private SwitchMove(Problem problem, List<Switch> switches) {
        Block unknowns = problem.unknowns();
        this.density = problem.density(unknowns, false);
        this.switches = switches;
        this.block = unknowns.where(
                one -> switches.stream().anyMatch(found -> found.parameter().equals(one)));
        this.coordinates = unknowns.parameters().stream()
                .flatMapToInt(one -> Arrays.stream(Arrays.copyOf(
                        density.coordinates().of(Block.of(one)), one.node().size())))
                .toArray();
    }

    /** Empty if the problem has no switch. */
    public static Optional<Move> of(Problem problem) {
        List<Switch> switches = Switch.in(problem);
        return switches.isEmpty() ? Optional.empty() : Optional.of(new SwitchMove(problem, switches));
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "Metropolis-Hastings, together with what it switches";
    }

    @Override
    public String reason() {
        return "each of its values holds those in another place";
    }

    @Override
    public double cost() {
        return (1.0 + switches.size()) * (density.cost() + 50);
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Switching::new);
    }

    /** Where one partner lies under one value of its switch. In warm-up, a chain of its own keeps exploring that. */
    private static final class PseudoPrior {
        final Slice slice = new Slice(1, Double.MIN_NORMAL);
        double position = Double.NaN;
        double mean;
        double variance = 1;
        int lessons;

        void learn(double value) {
            double rate = Math.max(FORGETTING, 2.0 / (2 + lessons++));
            double offset = value - mean;
            position = value;
            mean += rate * offset;
            // The spread is kept on a log scale, which forgets a first value that is far too large.
            variance =
                    lessons == 1 ? 1 : variance * Math.pow(3.5 * offset * offset / variance + Double.MIN_NORMAL, rate);
        }

        double draw(Rng rng) {
            return mean + Math.sqrt(variance * DEGREES / (2 * rng.nextGamma(DEGREES / 2))) * rng.nextGaussian();
        }

        double logDensity(double x) {
            return -0.5 * Math.log(variance)
                    - (DEGREES + 1) / 2 * Math.log1p((x - mean) * (x - mean) / (DEGREES * variance));
        }
    }

    private final class Switching implements Update {
        private final Rng rng;
        private final BlockDensity.Conditional target;
        private final double[] position;
        private final double[] trial;

        /** By switch, value and partner. */
        private final PseudoPrior[][][] pseudoPriors;

        private boolean adapting = true;

        Switching(Point point) {
            rng = point.rng();
            target = density.at(point);
            position = new double[target.dimension()];
            trial = new double[position.length];
            pseudoPriors = switches.stream()
                    .map(one -> Stream.generate(() -> Stream.generate(PseudoPrior::new)
                                    .limit(one.partners().length)
                                    .toArray(PseudoPrior[]::new))
                            .limit((long) one.values())
                            .toArray(PseudoPrior[][]::new))
                    .toArray(PseudoPrior[][][]::new);
        }

        @Override
        public void advance() {
            System.arraycopy(target.load(), 0, position, 0, position.length);
            double logDensity = target.logDensity(position);
            boolean moved = false;
            for (int k = 0; k < pseudoPriors.length; k++) {
                for (int value = 0; adapting && value < pseudoPriors[k].length; value++) {
                    explore(switches.get(k), value, pseudoPriors[k][value]);
                }
                double logHastings = propose(switches.get(k), pseudoPriors[k]);
                double proposed = target.logDensity(trial);
                if (-rng.nextExponential() < proposed - logDensity + logHastings) {
                    System.arraycopy(trial, 0, position, 0, position.length);
                    logDensity = proposed;
                    moved = true;
                }
            }
            if (moved) {
                target.store(position);
            }
        }

        private double propose(Switch one, PseudoPrior[][] byValue) {
            int from = (int) (position[coordinates[one.element()]] - lowest(one));
            int to = (from + 1 + rng.nextInt(Math.max(1, byValue.length - 1))) % byValue.length;
            set(one, to);
            double logHastings = 0;
            for (int i = 0; i < one.partners().length; i++) {
                int coordinate = coordinates[one.partners()[i]];
                trial[coordinate] = byValue[to][i].draw(rng);
                logHastings += byValue[from][i].logDensity(position[coordinate])
                        - byValue[to][i].logDensity(trial[coordinate]);
            }
            return logHastings;
        }

        private static double lowest(Switch one) {
            return one.parameter().node().range().lower();
        }

        private void set(Switch one, int value) {
            System.arraycopy(position, 0, trial, 0, trial.length);
            trial[coordinates[one.element()]] = lowest(one) + value + 0.5;
        }

        /** A slice step for each partner, as if the switch had this value. */
        private void explore(Switch one, int value, PseudoPrior[] own) {
            set(one, value);
            for (int i = 0; i < own.length; i++) {
                int coordinate = coordinates[one.partners()[i]];
                trial[coordinate] = Double.isNaN(own[i].position) ? trial[coordinate] : own[i].position;
            }
            for (int i = 0; i < own.length; i++) {
                int coordinate = coordinates[one.partners()[i]];
                if (own[i].slice.update(target, trial, coordinate, rng)) {
                    own[i].learn(trial[coordinate]);
                } else {
                    own[i].position = Double.NaN;
                }
            }
        }

        @Override
        public void freeze() {
            adapting = false;
        }

        @Override
        public void persistTuning(StateCodec codec) {
            Stream.of(pseudoPriors).flatMap(Stream::of).flatMap(Stream::of).forEach(one -> {
                one.mean = codec.persist(one.mean);
                one.variance = codec.persist(one.variance);
            });
        }
    }
}
