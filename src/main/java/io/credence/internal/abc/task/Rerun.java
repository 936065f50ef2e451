package io.credence.internal.abc.task;

import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Simulates afresh at given parameters. The runs are numbered from {@code first}, and failed ones are left out. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Rerun(long key, int first, double[][] parameters) implements Task<Rejection.Accepted> {
    /** Runs once at each particle, as many small tasks. */
    public static Rejection.Accepted of(List<Particle> particles, long key, Runner runner) {
        double[][] all = particles.stream().map(Particle::parameters).toArray(double[][]::new);
        return Rejection.inParts(
                all.length,
                (from, to) -> new Rerun(key, from.intValue(), Arrays.copyOfRange(all, from.intValue(), to.intValue())),
                runner);
    }

    @Override
    public Rejection.Accepted recognise(Task.Result result) {
        return (Rejection.Accepted) result;
    }

    @Override
    public Rejection.Accepted run(Simulation simulation) {
        List<Particle> runs = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            System.arraycopy(parameters[i], 0, simulation.parameters(), 0, parameters[i].length);
            if (simulation.distance(key + first + i, summaries -> 0) == 0) {
                runs.add(new Particle(
                        first + i, parameters[i], simulation.summaries().clone(), 0, 0));
            }
        }
        return new Rejection.Accepted(runs, parameters.length, parameters.length - runs.size());
    }
}
