package io.credence.internal.abc.result;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Local-linear regression adjustment (Beaumont, Zhang and Balding 2002), on the unconstrained scale. Where the
 * particles give evidence for several regressions, as they do for several modes, each particle follows its own.
 */
public final class Adjustment {
    private Adjustment() {}

    /** Moves each particle to where it would lie had its summaries been the observed ones. Whole numbers stay. */
    public static Outcome of(Space space, double[] observation, Outcome outcome, Rng rng) {
        List<Particle> particles = outcome.particles();
        double[][] summaries = Particle.summaries(particles);
        int[] varying = IntStream.range(0, summaries[0].length)
                .filter(j -> Arrays.stream(summaries).anyMatch(row -> row[j] != summaries[0][j]))
                .toArray();
        int given = varying.length;
        if (given == 0) {
            return outcome;
        }
        double[] weights = Weights.tamed(kernelWeights(particles));
        double effective = Weights.effectiveSize(weights);
        if (effective < 2 * (given + 1)) {
            throw new IllegalArgumentException(particles.size() + " particles are too few for a regression on " + given
                    + " summary values. Raise draws(...), or use fewer summaries.");
        }
        double[][] free = space.free(particles, rng);
        double[][] points = new double[free.length][];
        Arrays.setAll(points, i -> DoubleStream.concat(picked(summaries[i], varying), Arrays.stream(free[i]))
                .toArray());
        double[] observed = picked(observation, varying).toArray();
        double noise = noise(points, observed, weights);
        if (outcome.blur() > 0 && noise > outcome.blur()) {
            return outcome; // The blur was measured, and a regression would add more error than it could remove.
        }
        FittedMixture regressions = FittedMixture.fit(points, given, weights, rng);
        ProbitCoordinates coordinates = space.coordinates();
        List<Particle> adjusted = new ArrayList<>();
        for (int i = 0; i < points.length; i++) {
            int k = regressions.drawPart(points[i], rng);
            double freedom =
                    Math.max(0.5, 1 - (given + 1) / (effective * regressions.shares()[k]));
            // Residuals are smaller than errors, by the freedom that the fit has used.
            double[] moved = regressions.parts().get(k).moved(points[i], observed, 1 / Math.sqrt(freedom));
            double[] own = free[i];
            Arrays.setAll(own, j -> space.isDiscrete(j) ? own[j] : moved[given + j]);
            double[] parameters = new double[particles.get(i).parameters().length];
            coordinates.constrain(own, parameters);
            adjusted.add(particles.get(i).at(parameters));
        }
        return outcome.withParticles(adjusted).blurredBy(Math.hypot(outcome.blur(), noise));
    }

    /** The standard error of the move that all particles share, which is large for many summaries. */
    private static double noise(double[][] points, double[] observed, double[] weights) {
        double[] step = new double[observed.length];
        Arrays.setAll(step, j -> Reductions.dot(Cloud.column(points, j), weights) - observed[j]);
        return new LinearModel(points, observed.length, weights).errorOfChange(step);
    }

    private static DoubleStream picked(double[] values, int[] indices) {
        return Arrays.stream(indices).mapToDouble(j -> values[j]);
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
