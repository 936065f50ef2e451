package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.gaussian.Interpolation;
import io.credence.internal.problem.gaussian.Whitening;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.nuts.SplitHmcKernel;
import io.credence.internal.sampler.slice.SliceKernel;
import io.credence.internal.sampler.slice.SliceTuning;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;

/** Moves the white noise of a nearly Gaussian block, and the few parameters that shape it, in turn. */
public final class WhitenedMove implements Move {

    /** For at most so many sweeps the block stays at its mode, while the other parameters come in from their starts. */
    private static final int LONGEST_OPENING = 8;

    /** The first parabolas are fitted to so many draws, and each later set to twice as many as the last. */
    private static final int FIRST_WINDOW = 4;

    /** Those of an interpolated factor are final, and fitted to so many. */
    private static final int ONLY_WINDOW = 16;

    /** Warm-up holds an interpolated factor to the exact one this often, and gives it up after so much excess error. */
    private static final int SWEEPS_BETWEEN_CHECKS = 8;

    private static final double HARMLESS_MISFIT = 0.4;
    private static final double MOST_EXCESS = 1.5;

    /** Draws from the stand-in are offered while this share of them is taken. */
    private static final double LEAST_ACCEPTANCE = 0.5;

    private static final int LAST_TRIAL = 16;

    /** Even then, some sweeps go step by step, which gets a chain out of a tail that the stand-in lacks. */
    private static final double LEAST_STEPWISE_SHARE = 0.1;

    /** About this many evaluations go into a sweep, beside one for each shaping number. */
    private static final int USUAL_EVALUATIONS = 6;

    /** One chain's update, with the live state that it leaves. */
    public interface Held extends Update {
        WhiteField.View view();

        double[] noise();

        /** Offers no more draws from the stand-in. */
        void alwaysStep();
    }

    private final WhiteField field;
    private final Block block;
    private final double reshaping;
    private final boolean alone;

    /**
     * The moves for a problem whose unknowns are a field and the parameters that shape it. Those that the rows read
     * also take a step given the field itself, which serves where the stand-in has not followed them (Yu and Meng
     * 2011).
     */
    public static List<Move> of(Problem problem, Whitening whitening, Block others) {
        Block inRows = whitening.readByRows();
        Move whitened = new WhitenedMove(problem, whitening, others);
        return inRows.isEmpty()
                ? List.of(whitened)
                : List.of(
                        whitened,
                        KernelMove.slices(problem, inRows, "the curvature in " + whitening.block() + " depends on it"));
    }

    public WhitenedMove(Problem problem, Whitening whitening, Block others) {
        this.field = new WhiteField(problem, whitening, others);
        this.block = problem.unknowns();
        this.reshaping = reshapingCost(whitening, others, field.densityCost());
        this.alone = whitening.readByRows().isEmpty() && problem.leavesAlone(block);
    }

    /** Roughly the arithmetic that a change of the shaping parameters adds to a density. */
    public static double reshapingCost(Whitening whitening, Block shaping, double densityCost) {
        return WhiteField.interpolates(whitening, shaping, densityCost)
                ? Interpolation.cost(whitening.entries(), shaping.dimension())
                : whitening.cost();
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "slice steps with " + field.block() + " whitened, then a Hamiltonian draw of "
                + field.block().size() + " values";
    }

    @Override
    public String reason() {
        return "the log density is nearly quadratic in " + field.block() + ", and few other parameters remain";
    }

    @Override
    public double cost() {
        return (reshaping + NutsMove.GRADIENT_COST * field.densityCost())
                * (USUAL_EVALUATIONS + field.shapingDimension());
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
                tuning.recall(earlier.positions(
                        block.without(field.block()), points.get(0), chains.get(0).view::shapeOfPoint));
            }

            @Override
            public Optional<String> fault() {
                return Breakdowns.fault(
                        chains.stream().map(chain -> chain.breakdowns).toList(), block);
            }
        };
    }

    /** As a target, it is the density of the shaping parameters given the white noise. */
    private final class Whitened implements Held, Target {
        private final Rng rng;
        private final Breakdowns breakdowns = new Breakdowns();
        private final WhiteField.View view;
        private final SplitHmcKernel white;
        private final double[] noise;
        private final SliceKernel kernel;
        private int opening = LONGEST_OPENING;
        private int lessons;
        private double excess;
        private boolean adapting = true;
        private boolean mayOffer = alone;
        private final double[] origin = new double[field.shapingDimension()];
        private final double[] fresh = new double[field.block().size()];

        /** A running mean of the chance that a draw from the stand-in is taken. */
        private double acceptance = 1;

        /** While the kernel runs on the stand-in's marginal, what is added to that; else NaN. */
        private double offset = Double.NaN;

        Whitened(Point point) {
            rng = point.rng();
            view = field.at(point);
            white = new SplitHmcKernel(view);
            noise = white.position();
            view.climbAfresh(noise);
            kernel = new SliceKernel(this, view.shape(), reshaping + field.densityCost());
        }

        @Override
        public WhiteField.View view() {
            return view;
        }

        @Override
        public double[] noise() {
            return noise;
        }

        @Override
        public void alwaysStep() {
            mayOffer = false;
        }

        @Override
        public void advance() {
            breakdowns.addSweep();
            if (!alone) {
                takeUpPoint();
            }
            if (adapting && opening > 0) {
                open();
                return;
            }
            // The stand-in's marginal says nothing of what only the rows read.
            boolean offers = mayOffer && !view.isInterpolated() && acceptance > LEAST_ACCEPTANCE && view.isSolved();
            if (offers && rng.nextDouble() > Math.max(LEAST_STEPWISE_SHARE, 1 - acceptance)) {
                offerDraw();
            } else {
                step();
            }
            view.store(noise);
            if (adapting && view.isSolved()) {
                adapt();
            }
        }

        private void step() {
            kernel.advance(rng);
            view.reshape(kernel.position());
            if (view.isSolved()) {
                white.advance(rng);
                kernel.moveTo(view.shape(), white.logDensity());
            }
        }

        /** Proposes a sweep on the stand-in's marginal and fresh noise, at one pass over the rows (Liu 2001). */
        private void offerDraw() {
            System.arraycopy(kernel.position(), 0, origin, 0, origin.length);
            double before = kernel.logDensity();
            view.reshape(origin);
            offset = before - view.logMarginal();
            kernel.advance(rng);
            offset = Double.NaN;
            view.reshape(kernel.position());
            rng.fillGaussian(fresh);
            double after = view.logDensity(fresh);
            double logRatio =
                    after - kernel.logDensity() + (Reductions.dot(fresh, fresh) - Reductions.dot(noise, noise)) / 2;
            if (-rng.nextExponential() < logRatio) {
                System.arraycopy(fresh, 0, noise, 0, noise.length);
                kernel.moveTo(view.shape(), after);
            } else {
                kernel.moveTo(origin, before);
                view.reshape(origin);
            }
            if (adapting) {
                acceptance += ((logRatio > -50 ? Math.exp(Math.min(0, logRatio)) : 0) - acceptance) / 16;
            }
        }

        /** The opening is over once a sweep rises by no more than chance would have it. */
        private void open() {
            double before = kernel.logDensity();
            kernel.advance(rng);
            double rise = kernel.logDensity() - before;
            view.reshape(kernel.position());
            view.store(noise);
            view.climb(noise);
            opening = rise < 1 + dimension() ? opening / 2 - 1 : opening - 1;
            if (opening <= 0 && field.interpolates() && view.isSolved()) {
                for (int draw = 0; draw < ONLY_WINDOW; draw++) {
                    white.advance(rng);
                    view.store(noise);
                    view.observe();
                }
                view.learn();
                view.anchor();
            }
            takeUpNoise();
        }

        private void adapt() {
            lessons++;
            if (!view.isInterpolated()) {
                view.observe();
                if (lessons >= FIRST_WINDOW && Integer.bitCount(lessons) == 1) {
                    view.learn();
                    takeUpNoise();
                    // Better parabolas earn another trial, while warm-up has the time to judge it.
                    acceptance = Math.max(acceptance, lessons <= LAST_TRIAL ? LEAST_ACCEPTANCE + 0.1 : 0);
                }
            } else if (lessons % SWEEPS_BETWEEN_CHECKS == 0) {
                excess = Math.max(0, excess + view.misfit(noise) - HARMLESS_MISFIT);
                if (!(excess < MOST_EXCESS)) {
                    view.release();
                    takeUpNoise();
                }
            }
        }

        /** After the colouring has changed. The noise is nearer to white than the block's values would make it. */
        private void takeUpNoise() {
            view.store(noise);
            kernel.restart(view.shape());
        }

        @Override
        public void restart() {
            if (adapting) {
                opening = LONGEST_OPENING;
                lessons = 0;
                view.climbAfresh(noise);
                kernel.restart(view.shape());
            } else {
                takeUpPoint();
            }
        }

        private void takeUpPoint() {
            view.load(noise);
            kernel.restart(view.shape());
        }

        @Override
        public void freeze() {
            adapting = false;
            breakdowns.clear();
            white.freeze();
            view.freeze();
        }

        @Override
        public void persist(StateCodec codec) {
            breakdowns.persist(codec);
            kernel.persist(codec);
            white.persist(codec);
            view.forget();
        }

        @Override
        public void persistTuning(StateCodec codec) {
            view.persistTuning(codec);
            kernel.persistTuning(codec);
            white.persistTuning(codec);
            acceptance = codec.persist(acceptance);
        }

        @Override
        public int dimension() {
            return field.shapingDimension();
        }

        @Override
        public double logDensity(double[] position) {
            view.reshape(position);
            breakdowns.add(view.brokeDown() ? 1 : 0);
            return Double.isNaN(offset) ? view.logDensity(noise) : view.logMarginal() + offset;
        }
    }
}
