package io.credence.internal.step.nuts;

import io.credence.internal.step.Cargo;
import io.credence.internal.step.Target;
import io.credence.internal.step.linear.Shape;
import io.credence.random.Rng;
import java.util.Arrays;

/** One transition of multinomial NUTS (Hoffman and Gelman 2014; Betancourt 2017), and the memory that it reuses. */
final class Trajectory {
    static final int MAX_DEPTH = 10;

    private static final double DIVERGENT_ENERGY = 1000;
    private static final double LARGEST_LOG_WEIGHT = 300;
    private static final int MAX_PROBES = 100;

    /** Why a trajectory ended. */
    enum Ending {
        U_TURN,
        DIVERGENCE,
        DEPTH_LIMIT
    }

    private final Target target;
    private final Particle front;
    private final Particle back;
    private final Point pick;
    private final Span tree;
    private final Span[] spans = new Span[MAX_DEPTH];
    private Shape metric;
    private double startEnergy;
    private double logWeightUnit;
    private double treeWeight;
    private double branchWeight;
    private double acceptanceSum;
    private int steps;
    private long gradients;
    private boolean diverged;

    Trajectory(Target target) {
        this.target = target;
        int dimension = target.dimension();
        front = new Particle(dimension);
        back = new Particle(dimension);
        pick = new Point(dimension);
        tree = new Span(dimension);
        Arrays.setAll(spans, unused -> new Span(dimension));
        metric = Shape.unit(dimension);
    }

    /** Doubles a trajectory through {@code state} until it ends, and moves {@code state} to one of its points. */
    Ending run(Point state, double stepSize, int depthLimit, Rng rng) {
        launch(state, rng);
        back.copy(front);
        tree.startAt(front.momentum);
        boolean forward = true;
        for (int depth = 0; depth < depthLimit; depth++) {
            if (rng.nextLong() < 0) {
                forward = !forward;
                tree.reverse();
            }
            branchWeight = 0;
            Span branch = spans[depth];
            if (!grow(depth, branch, forward ? front : back, forward ? stepSize : -stepSize, rng)) {
                return diverged ? Ending.DIVERGENCE : Ending.U_TURN;
            }
            // Favouring the new half is still exact, and carries the chain further.
            if (branchWeight >= treeWeight || rng.nextDouble() * treeWeight < branchWeight) {
                state.copy(pick);
            }
            treeWeight += branchWeight;
            if (!tree.absorb(branch)) {
                return Ending.U_TURN;
            }
        }
        return Ending.DEPTH_LIMIT;
    }

    void carry(Cargo cargo) {
        gradients = cargo.carry(gradients);
    }

    private void launch(Point state, Rng rng) {
        rng.fillGaussian(front.momentum);
        front.placeAt(state, metric);
        startEnergy = front.energy();
        logWeightUnit = 0;
        treeWeight = 1;
        acceptanceSum = 0;
        steps = 0;
        diverged = false;
    }

    /** Takes 2^depth steps and describes them in {@code span}; false at a U-turn or a divergence among them. */
    private boolean grow(int depth, Span span, Particle end, double step, Rng rng) {
        if (depth == 0) {
            boolean stable = step(end, step, rng);
            span.startAt(end.momentum);
            return stable;
        }
        Span later = spans[depth - 1];
        return grow(depth - 1, span, end, step, rng) && grow(depth - 1, later, end, step, rng) && span.absorb(later);
    }

    private boolean step(Particle end, double step, Rng rng) {
        double logWeight = leapfrog(end, step);
        steps++;
        if (logWeight < -DIVERGENT_ENERGY) {
            diverged = true;
            return false;
        }
        // Weights are summed as they are, which saves a logarithm a step, in a unit that keeps them from overflowing.
        if (logWeight > logWeightUnit + LARGEST_LOG_WEIGHT) {
            double rescale = Math.exp(logWeightUnit - logWeight);
            treeWeight *= rescale;
            branchWeight *= rescale;
            logWeightUnit = logWeight;
        }
        double weight = Math.exp(logWeight - logWeightUnit);
        acceptanceSum += Math.min(1, logWeightUnit == 0 ? weight : Math.exp(logWeight));
        branchWeight += weight;
        if (rng.nextDouble() * branchWeight < weight) {
            pick.copy(end.point);
        }
        return true;
    }

    /** Returns the fall in energy since the launch: −∞ wherever the density or its gradient is not finite. */
    private double leapfrog(Particle end, double step) {
        end.leapfrog(target, metric, step);
        gradients++;
        double fall = startEnergy - end.energy();
        return Double.isFinite(fall) ? fall : Double.NEGATIVE_INFINITY;
    }

    /** Doubles or halves a guess, to the largest size at which a single step changes the energy by little. */
    double findStepSize(Point state, double guess, Rng rng) {
        launch(state, rng);
        // Far from the mode the energies are so large that their rounding matters.
        double tolerance = 0.5 + 1e-6 * Math.abs(startEnergy);
        boolean growing = probe(guess) < tolerance;
        double size = guess;
        for (int i = 0; i < MAX_PROBES; i++) {
            double next = growing ? 2 * size : size / 2;
            if (probe(next) < tolerance != growing) {
                return Math.min(size, next);
            }
            size = next;
        }
        return size;
    }

    private double probe(double step) {
        back.copy(front);
        return Math.abs(leapfrog(back, step));
    }

    /** The mean chance that Metropolis would accept a point of the last trajectory. */
    double acceptance() {
        return acceptanceSum / steps;
    }

    long gradients() {
        return gradients;
    }

    Shape metric() {
        return metric;
    }

    void useMetric(Shape newMetric) {
        metric = newMetric;
    }
}
