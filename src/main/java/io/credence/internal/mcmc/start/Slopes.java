package io.credence.internal.mcmc.start;

import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.sampler.Target;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A density as a climb sees it. Some parameters stay as they are, and a few without a gradient get differences. */
final class Slopes implements Target {
    static final int MOST_DIFFERENCED = 12;

    private static final double STEP = 1e-6;

    private final Target density;
    private final int[] fixed;
    private final int[] differenced;
    private final boolean hasGradient;

    Slopes(Problem problem, Target density, Predicate<Parameter> moves) {
        Coordinates coordinates = problem.density().coordinates();
        Block smooth = problem.smooth().where(moves);
        Block rough = problem.continuous().without(smooth).where(moves);
        Block few = rough.dimension() <= MOST_DIFFERENCED ? rough : new Block(List.of());
        this.density = density;
        this.differenced = coordinates.of(few);
        this.fixed = coordinates.of(problem.unknowns().without(smooth).without(few));
        this.hasGradient = !smooth.isEmpty();
    }

    /** Gives the end of a climb from a start. */
    @FunctionalInterface
    interface Climber {
        double[] climb(Target target, double[] start);
    }

    /** A climber may tie fixed coordinates to others, so they are put back at each step. */
    double[] climb(double[] start, Climber climber) {
        UnaryOperator<double[]> putBack = position -> {
            Arrays.stream(fixed).forEach(i -> position[i] = start[i]);
            return position;
        };
        Target held = new Target() {
            @Override
            public int dimension() {
                return start.length;
            }

            @Override
            public double logDensity(double[] position) {
                return density.logDensity(putBack.apply(position));
            }

            @Override
            public double logDensity(double[] position, double[] gradient) {
                return Slopes.this.logDensity(putBack.apply(position), gradient);
            }
        };
        return putBack.apply(climber.climb(held, start.clone()));
    }

    @Override
    public int dimension() {
        return density.dimension();
    }

    @Override
    public double logDensity(double[] position) {
        return density.logDensity(position);
    }

    @Override
    public double logDensity(double[] position, double[] gradient) {
        double logDensity = hasGradient ? density.logDensity(position, gradient) : density.logDensity(position);
        for (int i : fixed) {
            gradient[i] = 0;
        }
        double[] near = differenced.length == 0 ? position : position.clone();
        for (int i : differenced) {
            double step = STEP * (1 + Math.abs(position[i]));
            near[i] = position[i] + step;
            double above = density.logDensity(near);
            near[i] = position[i] - step;
            gradient[i] = (above - density.logDensity(near)) / (2 * step);
            near[i] = position[i];
        }
        return logDensity;
    }
}
