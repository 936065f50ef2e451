package io.credence.internal.abc.result;

import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Particle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param chains how many equal parts of the particles are Markov chains; 1 for independent particles
 * @param fault why the particles must not be trusted; null if they may
 * @param blur the error that the tolerance may have left, in standard deviations; 0 if that was not measured
 * @param method what a run that learnt a density chose to do; null for one that kept particles
 */
public record Outcome(
        List<Particle> particles,
        int chains,
        double threshold,
        long simulations,
        long failures,
        @Nullable String fault,
        double blur,
        @Nullable String method) {
    public Outcome {
        if (chains < 1 || particles.size() % chains != 0) {
            throw new IllegalArgumentException(particles.size() + " particles cannot be " + chains + " equal chains.");
        }
    }

    /** Distances that differ by less than this share are equal but for rounding. */
    private static final double TIE = 1e-9;

    public Outcome(
            List<Particle> particles,
            int chains,
            double threshold,
            long simulations,
            long failures,
            @Nullable String fault) {
        this(particles, chains, threshold, simulations, failures, fault, 0, null);
    }

    /** How many equally weighted particles would be worth as much. */
    public double effectiveDraws() {
        return particles.isEmpty() ? 0 : Weights.effectiveSize(Particle.weights(particles));
    }

    /** Whether a few particles hold nearly all the weight. */
    public boolean hasCollapsed() {
        return effectiveDraws() < Math.max(Math.min(5, particles.size() / 4.0), particles.size() / 50.0);
    }

    /** Without the particles that lie at the threshold, which falls to the next distance, if this many are left. */
    public Outcome withoutTies(int fewest) {
        List<Particle> nearer = particles.stream()
                .filter(particle -> particle.distance() < (1 - TIE) * threshold)
                .toList();
        double farthest = nearer.stream().mapToDouble(Particle::distance).max().orElse(0);
        return nearer.size() < Math.max(1, fewest)
                ? this
                : new Outcome(nearer, chains, farthest, simulations, failures, fault, blur, method);
    }

    /** Without the fault, if that is only that the tolerance matters. */
    public Outcome acceptingBlur() {
        return blur > 0 ? withFault(null) : this;
    }

    public Outcome blurredBy(double error) {
        return new Outcome(particles, chains, threshold, simulations, failures, fault, error, method);
    }

    /** The same result, for a run that also made other simulations. */
    public Outcome costing(long allSimulations, long allFailures) {
        return new Outcome(particles, chains, threshold, allSimulations, allFailures, fault, blur, method);
    }

    public Outcome withFault(@Nullable String message) {
        return new Outcome(particles, chains, threshold, simulations, failures, message, blur, method);
    }

    public Outcome withParticles(List<Particle> others) {
        return new Outcome(others, chains, threshold, simulations, failures, fault, blur, method);
    }
}
