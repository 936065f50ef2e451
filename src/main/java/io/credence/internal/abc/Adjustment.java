package io.credence.internal.abc;

import io.credence.internal.abc.fit.Regression;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Reductions;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Local-linear regression adjustment (Beaumont, Zhang and Balding 2002), on the unconstrained scale. */
public final class Adjustment {
    private static final double LEAST_FREEDOM = 0.5;

    private Adjustment() {}

    /** Moves each particle to where it would lie had its summaries been the observed ones. Whole numbers stay. */
    public static List<Particle> of(Experiment experiment, List<Particle> particles) {
        Space space = experiment.space();
        double[] observed = experiment.comparison().observed();
        double[][] points = space.free(particles, Rng.of(0));
        double[][] offsets = new double[points.length][observed.length];
        for (int i = 0; i < points.length; i++) {
            Blocks.subtract(particles.get(i).summaries(), observed, offsets[i]);
        }
        double[] weights = kernelWeights(particles);
        Regression regression = new Regression(offsets, observed.length, weights);
        if (regression.freedom() < LEAST_FREEDOM) {
            throw new IllegalArgumentException(particles.size() + " particles are too few for a regression on "
                    + observed.length + " summary values. Raise draws(...), or use fewer summaries.");
        }
        for (int j = 0; j < space.size(); j++) {
            if (!space.isDiscrete(j)) {
                double[] adjusted = adjust(Weights.column(points, j), offsets, weights, regression);
                for (int i = 0; i < points.length; i++) {
                    points[i][j] = adjusted[i];
                }
            }
        }
        Coordinates coordinates = space.coordinates();
        List<Particle> moved = new ArrayList<>();
        for (int i = 0; i < points.length; i++) {
            double[] parameters = new double[particles.get(i).parameters().length];
            coordinates.constrain(points[i], parameters);
            moved.add(particles.get(i).at(parameters));
        }
        return moved;
    }

    private static double[] adjust(double[] values, double[][] offsets, double[] weights, Regression regression) {
        double[] slopes = regression.fit(values).slopes();
        double[] moved = new double[values.length];
        Arrays.setAll(moved, i -> values[i] - Reductions.dot(slopes, offsets[i]));
        double centre = Reductions.dot(moved, weights);
        double stretch = 1 / Math.sqrt(regression.freedom()); // Residuals are smaller than errors.
        Arrays.setAll(moved, i -> centre + stretch * (moved[i] - centre));
        return moved;
    }

    /**
     * The particles' weights times Epanechnikov's kernel, a little wider than they lie so that ties at the cut count.
     */
    private static double[] kernelWeights(List<Particle> particles) {
        double reach =
                1.2 * particles.stream().mapToDouble(Particle::distance).max().orElse(0);
        double[] weights = Particle.weights(particles);
        for (int i = 0; i < weights.length && reach > 0; i++) {
            weights[i] *= 1 - Math.pow(particles.get(i).distance() / reach, 2);
        }
        return Weights.normalised(weights);
    }
}
