package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;

/** One end of a trajectory. Its momentum and force are in the metric's white coordinates, where the mass is 1. */
final class PhasePoint {
    private Waypoint point;
    private double[] momentum;
    private double[] force;
    private double energy;

    PhasePoint(int dimension) {
        point = new Waypoint(dimension);
        momentum = new double[dimension];
        force = new double[dimension];
    }

    /** Moves to a point, with a fresh momentum. */
    void launch(Waypoint start, LinearMap metric, Rng rng) {
        rng.fillGaussian(momentum);
        point.copy(start);
        metric.pullBack(start.gradient, force);
        measureEnergy();
    }

    void copy(PhasePoint other) {
        point.copy(other.point);
        System.arraycopy(other.momentum, 0, momentum, 0, momentum.length);
        System.arraycopy(other.force, 0, force, 0, force.length);
        energy = other.energy;
    }

    /** Takes the other's place without copying, and leaves that one undefined. */
    void swap(PhasePoint other) {
        Waypoint oldPoint = point;
        double[] oldMomentum = momentum;
        double[] oldForce = force;
        point = other.point;
        momentum = other.momentum;
        force = other.force;
        energy = other.energy;
        other.point = oldPoint;
        other.momentum = oldMomentum;
        other.force = oldForce;
    }

    /** Moves to where a particle, which may be this one, would be after one step. */
    void leapfrog(PhasePoint from, Target target, LinearMap metric, double step) {
        addScaled(from.momentum, step / 2, from.force, momentum);
        double[] velocity = force;
        metric.colour(momentum, velocity);
        addScaled(from.point.position, step, velocity, point.position);
        point.evaluate(target);
        metric.pullBack(point.gradient, force);
        addScaled(momentum, step / 2, force, momentum);
        measureEnergy();
    }

    private static void addScaled(double[] start, double time, double[] rate, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = start[i] + time * rate[i];
        }
    }

    private void measureEnergy() {
        energy = Reductions.dot(momentum, momentum) / 2 - point.logDensity;
    }

    Waypoint point() {
        return point;
    }

    double[] momentum() {
        return momentum;
    }

    double energy() {
        return energy;
    }
}
