package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Concavity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.fold.Term;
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
 * Moves a nearly Gaussian block and the few parameters that shape it in turn, with the block held as white numbers. The
 * block then follows each change of those parameters, whether its data are strong or weak, and no funnel is left.
 */
public final class WhitenedMove implements Move {
    /** For this many sweeps the block stays at its mode, while the other parameters come in from their starts. */
    private static final int OPENING = 8;

    private static final int MOST_NEWTON_STEPS = 30;
    private static final int MOST_HALVINGS = 30;

    private final Whitening whitening;
    private final Coordinates shaping;
    private final BlockDensity density;
    private final Block block;
    private final boolean concave;
    /** For a problem whose unknowns are the field and the parameters that shape it. */
    public WhitenedMove(Problem problem, Whitening whitening, Block others) {
        Block field = whitening.block();
        this.whitening = whitening;
        this.block = problem.unknowns();
        this.shaping = Coordinates.unconstrained(others);
        this.concave = Concavity.holds(Degree.aboveTwo(problem.joint().touching(field), field), field::contains);
        List<Term> terms = new ArrayList<>(problem.joint().touching(block));
        terms.addAll(shaping.density(List.of()));
        Coordinates values = Coordinates.unconstrained(field);
        this.density = new BlockDensity(values, values.density(terms));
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
        return (whitening.cost() + NutsMove.GRADIENT_COST * density.cost()) * (6 + shaping.dimension());
    }

    @Override
    public Updates bind(List<Point> points) {
        List<Whitened> chains = points.stream().map(Whitened::new).toList();
        Tuning tuning =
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
            public Optional<String> fault() {
                return Breakdowns.fault(
                        chains.stream().map(chain -> chain.count).toList(), block);
            }
        };
    }

    /** As a target, it is the density of the shaping parameters given the white numbers. */
    private final class Whitened implements Update, Target {
        private final Rng rng;
        private final Coordinates.Chart chart;
        private final Breakdowns count = new Breakdowns();
        private final Whitening.Transport map;
        private final BlockDensity.Conditional target;
        private final JoinedArrays field;
        private final double[] values;
        private final double[] fitted = new double[shaping.dimension()];
        private final SplitHmcKernel white;
        private final SliceKernel kernel;
        private double logJacobian;
        private int sweeps;
        private boolean adapting = true;

        Whitened(Point point) {
            rng = point.rng();
            chart = shaping.at(point);
            field = whitening.block().at(point);
            values = new double[field.size()];
            map = whitening.at(point);
            target = density.at(point);
            white = new SplitHmcKernel(new White());
            kernel = new SliceKernel(this, climbFromPoint());
            kernel.sliceOften();
        }

        @Override
        public void advance() {
            count.addSweep();
            kernel.advance(rng);
            if (!Arrays.equals(fitted, kernel.position())) {
                fit(kernel.position());
            }
            if (adapting && ++sweeps <= OPENING) {
                logDensity(fitted);
                climb();
                kernel.restart(fitted);
            } else {
                white.advance(rng);
                kernel.moveTo(fitted, white.logDensity());
                if (adapting) {
                    store();
                    map.learn(3.0 / (sweeps + 2));
                    kernel.restart(fitted);
                }
            }
            store();
        }

        private void store() {
            if (logJacobian > Double.NEGATIVE_INFINITY) {
                map.colour(white.position(), values);
                field.writeFrom(values);
            }
        }

        @Override
        public void restart() {
            if (adapting) {
                kernel.restart(climbFromPoint());
                return;
            }
            chart.load(fitted);
            field.readInto(values);
            fit(fitted);
            map.whiten(values, white.position());
            kernel.restart(fitted);
            store();
        }

        private double[] climbFromPoint() {
            chart.load(fitted);
            field.readInto(values);
            Arrays.fill(white.position(), 0);
            sweeps = 0;
            climb();
            return fitted;
        }

        /** Newton's method from the values, or from 0 if that is better. It leaves the expansion about the mode. */
        private void climb() {
            target.prepare();
            double[] trial = new double[values.length];
            double height = target.logDensity(values);
            // Where there may be several modes, a start at 0 would put every chain in the same one.
            if ((concave || height == Double.NEGATIVE_INFINITY) && target.logDensity(trial) > height) {
                Arrays.fill(values, 0);
                height = target.logDensity(values);
            }
            double rise = Double.POSITIVE_INFINITY;
            for (int step = 0; step < MOST_NEWTON_STEPS && rise > 0.5; step++) {
                field.writeFrom(values);
                map.learn(1);
                if (map.fit() == Double.NEGATIVE_INFINITY) {
                    break;
                }
                map.colour(white.position(), trial);
                double reached = target.logDensity(trial);
                for (int halving = 0; halving < MOST_HALVINGS && !(reached >= height); halving++) {
                    Arrays.setAll(trial, i -> (trial[i] + values[i]) / 2);
                    reached = target.logDensity(trial);
                }
                rise = reached - height;
                if (rise > 0) {
                    System.arraycopy(trial, 0, values, 0, values.length);
                    height += rise;
                }
            }
        }

        private void fit(double[] position) {
            System.arraycopy(position, 0, fitted, 0, fitted.length);
            chart.store(fitted);
            logJacobian = map.fit();
            target.prepare();
        }

        @Override
        public void freeze() {
            adapting = false;
            count.clear();
            white.freeze();
        }

        @Override
        public void persist(StateCodec codec) {
            count.persist(codec);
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
            if (logJacobian == Double.NEGATIVE_INFINITY) {
                field.readInto(values);
                count.add(Double.isFinite(target.logDensity(values)) ? 1 : 0);
                return logJacobian;
            }
            map.colour(white.position(), values);
            return BlockDensity.finiteOrZeroDensity(logJacobian + target.logDensity(values));
        }

        /** The density of the white numbers given the shaping parameters. */
        private final class White implements Target {
            private final double[] slopes = new double[values.length];

            @Override
            public int dimension() {
                return values.length;
            }

            @Override
            public double logDensity(double[] position) {
                return logDensity(position, slopes);
            }

            @Override
            public double logDensity(double[] position, double[] gradient) {
                map.colour(position, values);
                double logDensity = logJacobian + target.logDensity(values, slopes);
                map.pullBack(slopes, gradient);
                return logDensity;
            }
        }
    }
}
