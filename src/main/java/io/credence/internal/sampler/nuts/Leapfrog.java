package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;

/**
 * One step of a trajectory. Where it changes the energy too much it is redone in 2, 4, 8… parts, so that a trajectory
 * can enter a narrow region without all steps being small. This is the idea of WALNUTS (arXiv:2506.18746).
 */
final class Leapfrog {
    static final int MOST_HALVINGS = 6;

    private static final double TOLERANCE = 2;

    enum Step {
        WHOLE,
        IN_PARTS,
        /** The way back would be taken in fewer parts, so the trajectory must end without this step. */
        ONE_WAY,
        FAILED
    }

    private final Target target;
    private final PhasePoint reached;
    private final PhasePoint returned;
    private long gradients;

    Leapfrog(Target target) {
        this.target = target;
        reached = new PhasePoint(target.dimension());
        returned = new PhasePoint(target.dimension());
    }

    /** Moves a particle. With no halvings allowed, any step to a finite energy counts. */
    Step advance(PhasePoint particle, LinearMap metric, double step, int mostHalvings) {
        for (int halvings = 0; halvings <= mostHalvings; halvings++) {
            double error = error(particle, reached, metric, step, halvings);
            if (error == Double.POSITIVE_INFINITY) {
                break;
            }
            if (error <= TOLERANCE || mostHalvings == 0) {
                particle.swap(reached);
                return halvings == 0
                        ? Step.WHOLE
                        : needsAsManyBack(particle, metric, step, halvings) ? Step.IN_PARTS : Step.ONE_WAY;
            }
        }
        return Step.FAILED;
    }

    private boolean needsAsManyBack(PhasePoint particle, LinearMap metric, double step, int halvings) {
        for (int fewer = halvings - 1; fewer >= 0; fewer--) {
            double error = error(particle, returned, metric, -step, fewer);
            if (error <= TOLERANCE || error == Double.POSITIVE_INFINITY) {
                return false;
            }
        }
        return true;
    }

    /** The size of the change in energy that a whole step would make. */
    double error(PhasePoint particle, LinearMap metric, double step) {
        return error(particle, reached, metric, step, 0);
    }

    private double error(PhasePoint from, PhasePoint to, LinearMap metric, double step, int halvings) {
        for (int part = 0; part < 1 << halvings; part++) {
            to.leapfrog(part == 0 ? from : to, target, metric, step / (1 << halvings));
            gradients++;
            if (!Double.isFinite(to.energy())) {
                return Double.POSITIVE_INFINITY;
            }
        }
        return Math.abs(to.energy() - from.energy());
    }

    long gradients() {
        return gradients;
    }

    void persist(StateCodec codec) {
        gradients = codec.persist(gradients);
    }
}
