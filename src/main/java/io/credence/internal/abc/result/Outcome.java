package io.credence.internal.abc.result;

import io.credence.internal.abc.simulation.Particle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended.
 *
 * @param chains how many equal parts of the particles are Markov chains; 1 for independent particles
 * @param fault why the particles must not be trusted; null if they may
 */
public record Outcome(
        List<Particle> particles,
        int chains,
        double threshold,
        long simulations,
        long failures,
        @Nullable String fault) {
    public Outcome {
        if (chains < 1 || particles.size() % chains != 0) {
            throw new IllegalArgumentException(particles.size() + " particles cannot be " + chains + " equal chains.");
        }
    }

    /** The same result, for a run that also made other simulations. */
    public Outcome costing(long allSimulations, long allFailures) {
        return new Outcome(particles, chains, threshold, allSimulations, allFailures, fault);
    }

    public Outcome withFault(String message) {
        return new Outcome(particles, chains, threshold, simulations, failures, message);
    }

    public Outcome withParticles(List<Particle> others) {
        return new Outcome(others, chains, threshold, simulations, failures, fault);
    }
}
