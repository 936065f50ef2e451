package io.credence.internal.step.nuts;

import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Reductions;
import io.credence.internal.step.Target;
import io.credence.internal.step.linear.Shape;

/** One end of a trajectory. Its momentum and force are in the metric's white coordinates, where the mass is 1. */
final class Particle {
    final Point point;
    final double[] momentum;
    private final double[] force;
    private final double[] velocity;

    Particle(int dimension) {
        point = new Point(dimension);
        momentum = new double[dimension];
        force = new double[dimension];
        velocity = new double[dimension];
    }

    /** Moves to a point, with the momentum as it is. */
    void placeAt(Point start, Shape metric) {
        point.copy(start);
        metric.pullBack(start.gradient, force);
    }

    void copy(Particle other) {
        point.copy(other.point);
        System.arraycopy(other.momentum, 0, momentum, 0, momentum.length);
        System.arraycopy(other.force, 0, force, 0, force.length);
    }

    void leapfrog(Target target, Shape metric, double step) {
        Blocks.addScaled(force, step / 2, momentum);
        metric.colour(momentum, velocity);
        Blocks.addScaled(velocity, step, point.position);
        point.evaluate(target);
        metric.pullBack(point.gradient, force);
        Blocks.addScaled(force, step / 2, momentum);
    }

    double energy() {
        return Reductions.dot(momentum, momentum) / 2 - point.logDensity;
    }
}
