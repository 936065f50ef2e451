package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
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

    private final Leapfrog leapfrog;
    private final PhasePoint front;
    private final PhasePoint back;
    private final Waypoint pick;
    private final Span tree;
    private final Span[] spans = new Span[MAX_DEPTH];
    private LinearMap metric;
    private double startEnergy;
    private double logWeightUnit;
    private double treeWeight;
    private double branchWeight;
    private double acceptanceSum;
    private int steps;
    private int mostHalvings;
    private boolean diverged;

    Trajectory(Target target) {
        leapfrog = new Leapfrog(target);
        int dimension = target.dimension();
        front = new PhasePoint(dimension);
        back = new PhasePoint(dimension);
        pick = new Waypoint(dimension);
        tree = new Span(dimension);
        Arrays.setAll(spans, unused -> new Span(dimension));
        metric = LinearMap.unit(dimension);
    }

    /** Doubles a trajectory through {@code state} until it ends, and moves {@code state} to one of its points. */
    Ending run(Waypoint state, double stepSize, int depthLimit, Rng rng) {
        launch(state, rng);
        back.copy(front);
        tree.startAt(front.momentum());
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

    void persistTuning(StateCodec codec) {
        metric = codec.persist(metric);
        mostHalvings = codec.persist(mostHalvings);
    }

    void persist(StateCodec codec) {
        leapfrog.persist(codec);
    }

    private void launch(Waypoint state, Rng rng) {
        front.launch(state, metric, rng);
        startEnergy = front.energy();
        logWeightUnit = 0;
        treeWeight = 1;
        acceptanceSum = 0;
        steps = 0;
        diverged = false;
    }

    /** Takes 2^depth steps and describes them in {@code span}; false at a U-turn or a divergence among them. */
    private boolean grow(int depth, Span span, PhasePoint end, double step, Rng rng) {
        if (depth == 0) {
            boolean stable = step(end, step, rng);
            span.startAt(end.momentum());
            return stable;
        }
        Span later = spans[depth - 1];
        return grow(depth - 1, span, end, step, rng) && grow(depth - 1, later, end, step, rng) && span.absorb(later);
    }

    private boolean step(PhasePoint end, double step, Rng rng) {
        Leapfrog.Step taken = leapfrog.advance(end, metric, step, mostHalvings);
        double logWeight = startEnergy - end.energy();
        steps++;
        diverged = taken == Leapfrog.Step.FAILED || logWeight < -DIVERGENT_ENERGY;

        if (diverged || taken == Leapfrog.Step.ONE_WAY) {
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
        if (taken == Leapfrog.Step.WHOLE) {
            acceptanceSum += Math.min(1, logWeightUnit == 0 ? weight : Math.exp(logWeight));
        }
        branchWeight += weight;
        if (rng.nextDouble() * branchWeight < weight) {
            pick.copy(end.point());
        }
        return true;
    }

    /** Doubles or halves a guess, to the largest size at which a single step changes the energy by little. */
    double findStepSize(Waypoint state, double guess, Rng rng) {
        launch(state, rng);
        // Far from the mode the energies are so large that their rounding matters.
        double tolerance = 0.5 + 1e-6 * Math.abs(startEnergy);
        boolean growing = leapfrog.error(front, metric, guess) < tolerance;
        double size = guess;
        for (int i = 0; i < MAX_PROBES; i++) {
            double next = growing ? 2 * size : size / 2;
            if (leapfrog.error(front, metric, next) < tolerance != growing) {
                return Math.min(size, next);
            }
            size = next;
        }
        return size;
    }

    /** The mean chance that Metropolis would accept a point of the last trajectory. */
    double acceptance() {
        return acceptanceSum / steps;
    }

    void splitSteps(boolean allowed) {
        mostHalvings = allowed ? Leapfrog.MOST_HALVINGS : 0;
    }

    long gradients() {
        return leapfrog.gradients();
    }

    LinearMap metric() {
        return metric;
    }

    void useMetric(LinearMap newMetric) {
        metric = newMetric;
    }
}
