package io.credence.internal.sampler.mode;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;
import java.util.List;

/** Where a {@link Ascent} ended, and what it found there. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public sealed interface Summit {
    /** The highest point reached. */
    double[] position();

    /** The log density there. */
    double logDensity();

    /**
     * A proper mode, with its Laplace approximation N(position, A·Aᵀ).
     *
     * @param shape A
     * @param logEvidence the approximation to the log of the density's integral
     * @param nearNormal whether the approximation describes the mass around the mode, which it does not in a funnel
     */
    record Peak(double[] position, double logDensity, LinearMap shape, double logEvidence, boolean nearNormal)
            implements Summit {
        /** A draw from the approximation with its standard deviations multiplied by {@code spread}. */
        public double[] draw(double spread, Rng rng) {
            double[] white = new double[position.length];
            rng.fillGaussian(white);
            return WhitenedTarget.outer(position, shape, Rows.scaled(spread, white));
        }

        /** A start that is dispersed more widely than the target, so that R-hat can see a failure, yet not stranded. */
        public double[] dispersedStart(Target target, Rng rng) {
            double floor = logDensity - 20 - 4.0 * position.length;
            for (double spread = 2; spread > 1e-3; spread *= 0.8) {
                double[] start = draw(spread, rng);
                if (target.logDensity(start) > floor) {
                    return start;
                }
            }
            return position.clone();
        }

        /** Whether a point lies within a standard deviation of this mode. */
        public boolean contains(double[] point) {
            double[] offset = point.clone();
            double[] white = new double[point.length];
            Blocks.addScaled(position, -1, offset);
            shape.whiten(offset, white);
            return Reductions.dot(white, white) < 1;
        }
    }

    /** The density does not fall along a direction that moves these coordinates: it may be improper. */
    record Plateau(double[] position, double logDensity, List<Integer> coordinates) implements Summit {}

    /** The climb found no end within its budget: the density is unbounded, or highest at an edge or a kink. */
    record Slope(double[] position, double logDensity) implements Summit {}

    /** The climb ended, but in too many dimensions for the curvature to be examined. */
    record Unexamined(double[] position, double logDensity) implements Summit {}
}
