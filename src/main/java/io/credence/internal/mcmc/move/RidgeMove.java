package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.Ridge;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.slice.Slice;
import io.credence.random.Rng;
import java.util.List;

/**
 * Moves two parameters along the curve on which their product stays as it is: a slice step in the log of a factor that
 * scales both (Liu and Sabatti 2000), and a Metropolis step that changes both signs.
 */
public final class RidgeMove implements Move {
    private static final int EVALUATIONS = 8;

    private final Ridge ridge;
    private final BlockDensity density;

    public RidgeMove(Problem problem, Ridge ridge) {
        this.ridge = ridge;
        this.density = BlockDensity.of(problem.joint(), Coordinates.asDeclared(ridge.block()));
    }

    @Override
    public Block block() {
        return ridge.block();
    }

    @Override
    public String method() {
        return "slice steps that keep their product";
    }

    @Override
    public String reason() {
        return "the data read nothing else of them";
    }

    @Override
    public double cost() {
        return EVALUATIONS * (density.cost() + 50);
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Scaling::new);
    }

    private final class Scaling implements Update {
        private final Rng rng;
        private final BlockDensity.Conditional target;
        private final Slice slice = new Slice(1, Double.MIN_NORMAL);
        private final double[] trial = new double[block().size()];
        private final int firstSize = ridge.first().node().size();

        /** A chain that changed branches in warm-up would learn the distance between them for their width. */
        private boolean frozen;

        Scaling(Point point) {
            rng = point.rng();
            target = density.at(point);
        }

        @Override
        public void advance() {
            double[] from = target.load();
            double logFactor = slice.begin(0, scale(from, 1, 0), rng);
            while (!slice.isDone()) {
                logFactor = slice.observe(scale(from, 1, logFactor), rng);
            }
            double mirrored = frozen ? scale(from, -1, logFactor) : Double.NEGATIVE_INFINITY;
            if (-rng.nextExponential() < mirrored - scale(from, 1, logFactor)) {
                Blocks.scale(trial, -1, trial);
            }
            target.store(trial);
        }

        /** Puts the scaled values in the trial, and returns their log density with the scaling's Jacobian. */
        private double scale(double[] from, int sign, double logFactor) {
            double first = sign * Math.exp(logFactor);
            double second = sign * Math.exp(ridge.power() * logFactor);
            for (int i = 0; i < trial.length; i++) {
                trial[i] = from[i] * (i < firstSize ? first : second);
            }
            return target.logDensity(trial) + logFactor * (firstSize + ridge.power() * (trial.length - firstSize));
        }

        @Override
        public void freeze() {
            frozen = true;
            slice.freeze();
        }

        @Override
        public void persistTuning(StateCodec codec) {
            slice.persistTuning(codec);
        }
    }
}
