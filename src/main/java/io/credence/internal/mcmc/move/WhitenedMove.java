package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Concavity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.gaussian.GaussianSolver;
import io.credence.internal.problem.gaussian.Whitening;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.nuts.SplitHmcKernel;
import io.credence.internal.sampler.slice.SliceKernel;
import io.credence.internal.sampler.slice.SliceTuning;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Moves a nearly Gaussian block and the few parameters that shape it in turn, with the block held as white noise. The
 * block then follows each change of those parameters, whether its data are strong or weak, and no funnel is left.
 */
public final class WhitenedMove implements Move {
    /** For this many sweeps the block stays at its mode, while the other parameters come in from their starts. */
    private static final int OPENING = 8;

    private static final int MOST_NEWTON_STEPS = 30;
    private static final int MOST_HALVINGS = 30;

    /** About this many evaluations go into a sweep, beside one for each shaping number. */
    private static final int USUAL_EVALUATIONS = 6;

    private final Whitening whitening;
    private final Coordinates shaping;

    /** All of the log density that the Gaussian stand-in leaves out, as a function of the block. */
    private final BlockDensity departure;

    private final Block block;
    private final boolean concave;
    private final boolean alone;

    /**
     * The moves for a problem whose unknowns are a field and the parameters that shape it. The stand-in's curvature
     * does not follow those that the rows read, such as a dispersion, so they also take a step given the field itself
     * (Yu and Meng 2011).
     */
    public static List<Move> of(Problem problem, Whitening whitening, Block others) {
        Block inRows = whitening.readByRows(others);
        Move whitened = new WhitenedMove(
                problem, whitening, others, inRows.isEmpty() && problem.leavesAlone(problem.unknowns()));
        return inRows.isEmpty()
                ? List.of(whitened)
                : List.of(
                        whitened,
                        KernelMove.slices(problem, inRows, "the curvature in " + whitening.block() + " depends on it"));
    }

    private WhitenedMove(Problem problem, Whitening whitening, Block others, boolean alone) {
        this.alone = alone;
        Block field = whitening.block();
        Joint joint = problem.joint();
        this.whitening = whitening;
        this.block = problem.unknowns();
        this.shaping = Coordinates.unconstrained(others);
        this.concave = Concavity.holds(Degree.aboveTwo(joint.touching(field), field), field::contains);
        List<Term> terms =
                new ArrayList<>(joint.replacing(field, whitening.departure()).touching(block));
        terms.addAll(shaping.density(List.of()));
        Coordinates values = Coordinates.unconstrained(field);
        this.departure = new BlockDensity(values, values.density(terms));
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "slice steps with " + whitening.block() + " whitened, then a Hamiltonian draw of "
                + whitening.block().size() + " values";
    }

    @Override
    public String reason() {
        return "the log density is nearly quadratic in " + whitening.block() + ", and few other parameters remain";
    }

    @Override
    public double cost() {
        return (whitening.cost() + NutsMove.GRADIENT_COST * departure.cost())
                * (USUAL_EVALUATIONS + shaping.dimension());
    }

    @Override
    public Updates bind(List<Point> points) {
        List<Whitened> chains = points.stream().map(Whitened::new).toList();
        SliceTuning tuning =
                new SliceTuning(chains.stream().map(chain -> chain.kernel).toList());
        return new Updates() {
            @Override
            public List<Whitened> each() {
                return chains;
            }

            @Override
            public Optional<Tuning> tuning() {
                return Optional.of(tuning);
            }

            @Override
            public void recall(Recollection earlier) {
                double[] position = new double[shaping.dimension()];
                tuning.recall(earlier.positions(shaping.block(), points.get(0), () -> {
                    chains.get(0).chart.load(position);
                    return position;
                }));
            }

            @Override
            public Optional<String> fault() {
                return Breakdowns.fault(
                        chains.stream().map(chain -> chain.breakdowns).toList(), block);
            }
        };
    }

    /** As a target, it is the density of the shaping parameters given the white noise. */
    private final class Whitened implements Update, Target {
        private final Rng rng;
        private final Coordinates.Chart chart;
        private final Breakdowns breakdowns = new Breakdowns();
        private final Whitening.StandIn standIn;
        private final GaussianSolver map;
        private final BlockDensity.Conditional rest;
        private final JoinedArrays field;
        private final double[] values;
        private final double[] fitted = new double[shaping.dimension()];
        private final White ofWhite;
        private final SplitHmcKernel white;
        private final SliceKernel kernel;
        private double logIntegral;
        private int sweeps;
        private boolean adapting = true;

        Whitened(Point point) {
            rng = point.rng();
            chart = shaping.at(point);
            field = whitening.block().at(point);
            values = new double[field.size()];
            standIn = whitening.at(point);
            map = standIn.gaussian().solver();
            rest = departure.at(point);
            ofWhite = new White();
            white = new SplitHmcKernel(ofWhite);
            kernel = new SliceKernel(this, climbFromPoint());
            kernel.sliceOften();
        }

        @Override
        public void advance() {
            breakdowns.addSweep();
            if (!alone) {
                takeUpPoint();
            }
            kernel.advance(rng);
            if (!Arrays.equals(fitted, kernel.position())) {
                fit(kernel.position());
            }
            if (adapting && ++sweeps <= OPENING) {
                store();
                climb();
                kernel.restart(fitted);
            } else if (Double.isFinite(logIntegral)) {
                white.advance(rng);
                kernel.moveTo(fitted, white.logDensity());
                // The later parabolas hardly change, and each costs a new precision.
                if (adapting && sweeps % stride() == 0) {
                    store();
                    standIn.learn(3.0 * stride() / (sweeps + 2 * stride()));
                    kernel.restart(fitted);
                }
            }
            store();
        }

        private int stride() {
            return 1 + sweeps / 32;
        }

        private void store() {
            if (Double.isFinite(logIntegral)) {
                map.colour(white.position(), values);
                field.writeFrom(values);
            }
        }

        @Override
        public void restart() {
            if (adapting) {
                kernel.restart(climbFromPoint());
            } else {
                takeUpPoint();
            }
        }

        private void takeUpPoint() {
            chart.load(fitted);
            field.readInto(values);
            fit(fitted);
            map.whiten(values, white.position());
            kernel.restart(fitted);
        }

        private double[] climbFromPoint() {
            chart.load(fitted);
            sweeps = 0;
            // Where there may be several modes, a start at 0 would put every chain in the same one.
            if (concave) {
                field.writeFrom(new double[values.length]);
            }
            climb();
            return fitted;
        }

        /** Newton's method from the block's values. It leaves the parabolas about the mode, and the noise at 0. */
        private void climb() {
            double[] noise = white.position();
            double rise = Double.POSITIVE_INFINITY;
            for (int step = 0; step < MOST_NEWTON_STEPS && rise > 0.5; step++) {
                standIn.learn(1);
                fit(fitted);
                if (!Double.isFinite(logIntegral)) {
                    break;
                }
                field.readInto(values);
                map.whiten(values, noise);
                double height = ofWhite.logDensity(noise);
                double[] start = noise.clone();
                rise = Double.NEGATIVE_INFINITY;
                for (int halving = 0; halving < MOST_HALVINGS && !(rise >= 0); halving++) {
                    Blocks.scale(start, 1 - Math.scalb(1.0, -halving), noise);
                    rise = ofWhite.logDensity(noise) - height;
                }
                store();
            }
            Arrays.fill(noise, 0);
        }

        private void fit(double[] position) {
            System.arraycopy(position, 0, fitted, 0, fitted.length);
            chart.store(fitted);
            logIntegral = standIn.gaussian().solve();
            rest.prepare();
        }

        @Override
        public void freeze() {
            adapting = false;
            breakdowns.clear();
            white.freeze();
        }

        @Override
        public void persist(StateCodec codec) {
            breakdowns.persist(codec);
            kernel.persist(codec);
            white.persist(codec);
            Arrays.fill(fitted, Double.NaN);
        }

        @Override
        public int dimension() {
            return fitted.length;
        }

        @Override
        public double logDensity(double[] position) {
            fit(position);
            breakdowns.add(logIntegral == Double.POSITIVE_INFINITY ? 1 : 0);
            return Double.isFinite(logIntegral) ? ofWhite.logDensity(white.position()) : Double.NEGATIVE_INFINITY;
        }

        /** The density of the white noise given the shaping parameters. */
        private final class White implements Target {
            private final double[] slopes = new double[values.length];

            @Override
            public int dimension() {
                return values.length;
            }

            @Override
            public double logDensity(double[] position) {
                map.colour(position, values);
                return logIntegral - Reductions.dot(position, position) / 2 + rest.logDensity(values);
            }

            @Override
            public double logDensity(double[] position, double[] gradient) {
                map.colour(position, values);
                double logDensity =
                        logIntegral - Reductions.dot(position, position) / 2 + rest.logDensity(values, slopes);
                map.pullBack(slopes, gradient);
                Blocks.subtract(gradient, position, gradient);
                return logDensity;
            }
        }
    }
}
