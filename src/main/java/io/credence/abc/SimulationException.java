package io.credence.abc;

import io.credence.internal.abc.simulation.SimulationFailure;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A simulator, summary or distance threw. {@link Abc#replay} repeats that simulation, for a debugger or a test. */
public final class SimulationException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int MOST_SHOWN = 20;

    private final double[] parameters;
    private final long seed;

    SimulationException(List<String> names, SimulationFailure failure) {
        super(describe(names, failure), failure.getCause());
        this.parameters = failure.parameters();
        this.seed = failure.seed();
    }

    /** The elements of all parameters, in the order declared. */
    public double[] parameters() {
        return parameters.clone();
    }

    /** The simulation's own seed. A model's only simulator was handed {@code Rng.of(seed)}. */
    public long seed() {
        return seed;
    }

    private static String describe(List<String> names, SimulationFailure failure) {
        double[] values = failure.parameters();
        boolean few = values.length <= MOST_SHOWN;
        String named = IntStream.range(0, Math.min(values.length, MOST_SHOWN))
                .mapToObj(i -> names.get(i) + " = " + values[i])
                .collect(Collectors.joining(", ", "", few ? "" : ", ..."));
        String listed = few
                ? Arrays.stream(values).mapToObj(Double::toString).collect(Collectors.joining(", "))
                : "exception.parameters()";
        return "A simulation threw " + failure.getCause() + " at " + named + ". Repeat it with Abc.replay(model, "
                + failure.seed() + "L, " + listed
                + "). To count such a run as failed and go on, write NaN to the output.";
    }
}
