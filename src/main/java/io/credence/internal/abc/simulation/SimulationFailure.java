package io.credence.internal.abc.simulation;

/** What users' code threw during a simulation, with all that is needed to repeat it. */
public final class SimulationFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final double[] parameters;
    private final long seed;

    public SimulationFailure(double[] parameters, long seed, Throwable cause) {
        super(cause);
        this.parameters = parameters.clone();
        this.seed = seed;
    }

    public double[] parameters() {
        return parameters.clone();
    }

    public long seed() {
        return seed;
    }
}
