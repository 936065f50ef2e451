package io.credence.bench;

import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;

/** A model's compiled log density and gradient at a fixed point, as a chain of NUTS holds them. */
final class Slope implements Runnable {
    private final BlockDensity.Conditional density;
    private final double[] position;
    private final double[] gradient;

    Slope(Model model) {
        Problem problem = Problem.of(model);
        density = problem.density(problem.unknowns(), false).at(problem.point(Rng.of(1)));
        position = density.load().clone();
        Arrays.setAll(position, j -> 0.3 * Math.cos(j));
        gradient = new double[position.length];
    }

    double[] position() {
        return position;
    }

    double[] gradient() {
        return gradient;
    }

    @Override
    public void run() {
        if (!Double.isFinite(density.logDensity(position, gradient))) {
            throw new IllegalStateException("The density is zero at the point that is timed.");
        }
    }
}
