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
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.gaussian.Colouring;
import io.credence.internal.problem.gaussian.Interpolation;
import io.credence.internal.problem.gaussian.Whitening;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A nearly Gaussian block held as white noise. The block then follows each change of the few parameters that shape it,
 * whether its data are strong or weak, and no funnel is left.
 */
public final class WhiteField {

    private static final int MOST_NEWTON_STEPS = 30;
    private static final int MOST_HALVINGS = 30;

    /** A factor is interpolated where that saves this many times the rest of an evaluation. */
    private static final double WORTH_INTERPOLATING = 3;

    private final Whitening whitening;
    private final Coordinates shaping;
    private final boolean concave;

    /** As functions of the block: all of the log density that the Gaussian stand-in leaves out, and all of it. */
    private final BlockDensity departure;

    private final BlockDensity whole;

    /** The terms that do not read the block, as a function of the shaping parameters. */
    private final BlockDensity priors;

    WhiteField(Problem problem, Whitening whitening, Block others) {
        Block field = whitening.block();
        Joint joint = problem.joint();
        this.whitening = whitening;
        this.shaping = Coordinates.unconstrained(others);
        this.concave = Concavity.holds(Degree.aboveTwo(joint.touching(field), field), field::contains);
        this.departure = densityOf(joint.replacing(field, whitening.departure()).touching(problem.unknowns()));
        this.whole = densityOf(joint.touching(problem.unknowns()));
        this.priors = new BlockDensity(
                shaping, shaping.density(joint.replacing(field, List.of()).touching(others)));
    }

    private BlockDensity densityOf(List<Term> terms) {
        Coordinates values = Coordinates.unconstrained(block());
        return new BlockDensity(
                values,
                values.density(Stream.concat(terms.stream(), shaping.density(List.of()).stream())
                        .toList()));
    }

    Block block() {
        return whitening.block();
    }

    /** The numbers that shape it. */
    int shapingDimension() {
        return shaping.dimension();
    }

    /** Roughly the arithmetic in a density, without the colouring. */
    double densityCost() {
        return departure.cost();
    }

    /** Knots are set in logs and logits, so no shaping parameter may be a location. */
    static boolean interpolates(Whitening whitening, Block shaping, double densityCost) {
        double cost = Interpolation.cost(whitening.entries(), shaping.dimension());
        return whitening.isWhole()
                && shaping.where(Parameter::isLocation).isEmpty()
                && whitening.cost() > WORTH_INTERPOLATING * (cost + densityCost);
    }

    boolean interpolates() {
        return interpolates(whitening, shaping.block(), densityCost());
    }

    View at(Point point) {
        return new View(point);
    }

    /** One chain's field. As a target, it is the density of the white noise at the present shaping parameters. */
    public final class View implements Target {
        private final Coordinates.Chart chart;
        private final Whitening.StandIn standIn;
        private final Colouring colouring;
        private final BlockDensity.Conditional rest;
        private final BlockDensity.Conditional all;
        private final BlockDensity.Conditional ofShape;
        private final JoinedArrays field;
        private final double[] values = new double[block().size()];
        private final double[] slopes = new double[values.length];
        private final double[] shape = new double[shaping.dimension()];
        private @Nullable Interpolation interpolation;
        private boolean stale = true;
        private boolean blended;

        /** The log of the stand-in's integral, or if that is interpolated, of its volume. */
        private double logSize;

        private View(Point point) {
            chart = shaping.at(point);
            standIn = whitening.at(point);
            colouring = standIn.gaussian().colouring();
            rest = departure.at(point);
            all = whole.at(point);
            ofShape = priors.at(point);
            field = block().at(point);
        }

        /** The coordinates of the shaping parameters, in a live array. */
        public double[] shape() {
            return shape;
        }

        /** Those of the point's values. */
        double[] shapeOfPoint() {
            double[] position = new double[shape.length];
            chart.load(position);
            forget();
            return position;
        }

        /** Moves the shaping parameters. */
        public void reshape(double[] position) {
            if (stale || !Arrays.equals(position, shape)) {
                System.arraycopy(position, 0, shape, 0, shape.length);
                blended = interpolation != null && interpolation.covers(shape);
                logSize = blended && interpolation != null ? interpolation.moveTo(shape) : solve(shape);
                chart.store(shape);
                (blended ? all : rest).prepare();
                stale = false;
            }
        }

        private double solve(double[] position) {
            chart.store(position);
            return standIn.gaussian().solve();
        }

        /** For when the point has been set from outside. */
        void forget() {
            stale = true;
        }

        public boolean isSolved() {
            return Double.isFinite(logSize);
        }

        /** True if rounding kept it from being solved. */
        boolean brokeDown() {
            return logSize == Double.POSITIVE_INFINITY;
        }

        /** The map from white noise to the block, at the present shaping parameters. */
        public Colouring colouring() {
            return colouring;
        }

        /** The log density of the shaping parameters if the stand-in were the truth. It takes no pass over the rows. */
        double logMarginal() {
            return isSolved() ? logSize + ofShape.logDensity(shape) : Double.NEGATIVE_INFINITY;
        }

        /** Takes up the point's values, and writes their noise. */
        void load(double[] noise) {
            chart.load(shape);
            refresh();
            field.readInto(values);
            colouring.whiten(values, noise);
        }

        private void refresh() {
            forget();
            reshape(shape);
        }

        /** Sets the point's block from its noise. */
        void store(double[] noise) {
            if (isSolved()) {
                colouring.colour(noise, values);
                field.writeFrom(values);
            }
        }

        /** Climbs from the point. Where no start could lead to another mode, 0 may be a better one. */
        void climbAfresh(double[] noise) {
            chart.load(shape);
            field.readInto(values);
            all.prepare();
            double[] zeros = new double[values.length];
            if (concave && !(all.logDensity(values) > all.logDensity(zeros))) {
                field.writeFrom(zeros);
            } else {
                field.writeFrom(values);
            }
            climb(noise);
        }

        /** Newton's method from the block's values. It leaves the parabolas about the mode, and the noise at 0. */
        void climb(double[] noise) {
            interpolation = null;
            double rise = Double.POSITIVE_INFINITY;
            for (int step = 0; step < MOST_NEWTON_STEPS && rise > 0.5; step++) {
                standIn.forget();
                observe();
                learn();
                if (!isSolved()) {
                    break;
                }
                field.readInto(values);
                colouring.whiten(values, noise);
                double height = logDensity(noise);
                double[] start = noise.clone();
                rise = Double.NEGATIVE_INFINITY;
                for (int halving = 0; halving < MOST_HALVINGS && !(rise >= 0); halving++) {
                    Blocks.scale(start, 1 - Math.scalb(1.0, -halving), noise);
                    rise = logDensity(noise) - height;
                }
                store(noise);
            }
            Arrays.fill(noise, 0);
        }

        /** Takes note of the point's block, for the next parabolas. */
        void observe() {
            standIn.observe();
        }

        void learn() {
            standIn.learn();
            refresh();
        }

        void freeze() {
            standIn.freeze();
        }

        /** It leaves the shaping parameters anywhere, if it restores. */
        void persistTuning(StateCodec codec) {
            standIn.learnt().forEach(codec::persist);
            double[] anchor = interpolation == null ? shape.clone() : interpolation.anchor();
            boolean interpolated = codec.persist(isInterpolated());
            codec.persist(anchor);
            if (codec.restores()) {
                standIn.gaussian().prepare();
                System.arraycopy(anchor, 0, shape, 0, shape.length);
                release();
                if (interpolated) {
                    anchor();
                }
            }
        }

        boolean isInterpolated() {
            return interpolation != null;
        }

        /** Interpolates from here on. */
        void anchor() {
            if (isSolved()) {
                interpolation = new Interpolation(colouring, shape, position -> Double.isFinite(solve(position)));
                refresh();
            }
        }

        /** Solves exactly from here on. */
        void release() {
            interpolation = null;
            refresh();
        }

        /** Laplace's value of the log marginal at a position, with the present parabolas and an exact factor. */
        public double heightAtMean(double[] position) {
            Interpolation kept = interpolation;
            interpolation = null;
            forget();
            reshape(position);
            double height = logDensity(new double[values.length]);
            interpolation = kept;
            forget();
            return height;
        }

        /** By how much interpolation changes the log density of some noise. */
        double misfit(double[] noise) {
            double interpolated = logDensity(noise);
            Interpolation kept = interpolation;
            release();
            double exact = logDensity(noise);
            interpolation = kept;
            refresh();
            return Math.abs(interpolated - exact);
        }

        @Override
        public int dimension() {
            return values.length;
        }

        @Override
        public double logDensity(double[] noise) {
            if (!isSolved()) {
                return Double.NEGATIVE_INFINITY;
            }
            colouring.colour(noise, values);
            return logSize
                    + (blended ? all.logDensity(values) : rest.logDensity(values) - Reductions.dot(noise, noise) / 2);
        }

        @Override
        public double logDensity(double[] noise, double[] gradient) {
            colouring.colour(noise, values);
            double logDensity = logSize + (blended ? all : rest).logDensity(values, slopes);
            colouring.pullBack(slopes, gradient);
            if (blended) {
                return logDensity;
            }
            Blocks.subtract(gradient, noise, gradient);
            return logDensity - Reductions.dot(noise, noise) / 2;
        }
    }
}
