package io.credence.internal.abc;

import io.credence.internal.graph.Routine;
import io.credence.random.Rng;

/** One thread's maps between a {@link Space} and the parameters. */
final class Coordinates {
    /** Stands for a value that has rounded onto its bound: about the log of the smallest gap below 1. */
    private static final double AT_BOUND = 37;

    private final Space space;
    private final double[][] freeInputs;
    private final Routine constrain;
    private final double[][] valueOutputs;
    private final double[][] valueInputs;
    private final Routine unconstrain;
    private final double[][] freeOutputs;

    Coordinates(Space space, double[][] freeInputs, Routine constrain, double[][] valueInputs, Routine unconstrain) {
        this.space = space;
        this.freeInputs = freeInputs;
        this.constrain = constrain;
        this.valueOutputs = Elements.outputs(constrain, valueInputs.length);
        this.valueInputs = valueInputs;
        this.unconstrain = unconstrain;
        this.freeOutputs = Elements.outputs(unconstrain, freeInputs.length);
    }

    /** Fills the parameters, and returns the log prior density of the coordinates: not finite outside the support. */
    double constrain(double[] free, double[] parameters) {
        Elements.scatter(free, freeInputs);
        constrain.run();
        Elements.gather(valueOutputs, parameters);
        return constrain.output(valueOutputs.length)[0];
    }

    /** Fills the coordinates, placing each whole number at random in its interval. False if one lay on a bound. */
    boolean unconstrain(double[] parameters, Rng rng, double[] free) {
        Elements.scatter(parameters, valueInputs);
        unconstrain.run();
        Elements.gather(freeOutputs, free);
        boolean inside = true;
        for (int j = 0; j < free.length; j++) {
            if (space.isDiscrete(j)) {
                free[j] += rng.nextOpenDouble() - 0.5;
            } else if (!Double.isFinite(free[j])) {
                free[j] = free[j] > 0 ? AT_BOUND : -AT_BOUND;
                inside = false;
            }
        }
        return inside;
    }
}
