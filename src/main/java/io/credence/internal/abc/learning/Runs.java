package io.credence.internal.abc.learning;

import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Particle;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that has been simulated. Plain data.
 *
 * @param failed the parameters of the runs that gave no data
 */
public record Runs(Allocation allocation, List<Particle> succeeded, List<Particle> failed) {
    public static final Runs NONE = new Runs(new Allocation(List.of()), List.of(), List.of());

    public Runs with(Allocation.Wave wave, List<Particle> good, List<Particle> bad) {
        return new Runs(
                new Allocation(Stream.concat(allocation.waves().stream(), Stream.of(wave))
                        .toList()),
                Stream.concat(succeeded.stream(), good.stream()).toList(),
                Stream.concat(failed.stream(), bad.stream()).toList());
    }

    public int rounds() {
        return allocation.waves().size();
    }

    public long simulations() {
        return (long) succeeded.size() + failed.size();
    }

    Outcome outcome(List<Particle> draws, double threshold, @Nullable String fault, double error, String method) {
        return new Outcome(draws, 1, threshold, simulations(), failed.size(), fault, error, method);
    }
}
