package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import io.credence.internal.kernel.Logs;
import io.credence.internal.kernel.Normals;
import io.credence.random.Rng;

/**
 * One thread's maps between a {@link Space} and the parameters. A value between two bounds has a probit as its
 * coordinate, not a logit: a posterior that leans on a bound then has a normal tail, which normal proposals can cover.
 */
public final class ProbitCoordinates {
    /** Stands for a value that has rounded onto its bound: about the log of the smallest gap below 1. */
    private static final double AT_BOUND = 37;

    private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    private final Space space;
    private final double[] logits;
    private final double[][] freeInputs;
    private final Routine constrain;
    private final double[][] valueOutputs;
    private final double[][] valueInputs;
    private final Routine unconstrain;
    private final double[][] freeOutputs;

    ProbitCoordinates(
            Space space, double[][] freeInputs, Routine constrain, double[][] valueInputs, Routine unconstrain) {
        this.space = space;
        this.logits = new double[space.size()];
        this.freeInputs = freeInputs;
        this.constrain = constrain;
        this.valueOutputs = Elements.outputs(constrain, valueInputs.length);
        this.valueInputs = valueInputs;
        this.unconstrain = unconstrain;
        this.freeOutputs = Elements.outputs(unconstrain, freeInputs.length);
    }

    /** Fills the parameters, and returns the log prior density of the coordinates: not finite outside the support. */
    public double constrain(double[] free, double[] parameters) {
        double logJacobian = 0;
        for (int j = 0; j < free.length; j++) {
            logits[j] = free[j];
            if (space.isTwoSided(j)) {
                double logTail = Normals.logCdf(-Math.abs(free[j]));
                double logRest = Logs.log1mExp(logTail);
                logits[j] = Math.copySign(logRest - logTail, free[j]);
                logJacobian -= free[j] * free[j] / 2 + LOG_ROOT_TWO_PI + logTail + logRest;
            }
        }
        Elements.scatter(logits, freeInputs);
        constrain.run();
        Elements.gather(valueOutputs, parameters);
        return constrain.output(valueOutputs.length)[0] + logJacobian;
    }

    /** Fills the coordinates, placing each whole number at random in its interval. False if one lay on a bound. */
    public boolean unconstrain(double[] parameters, Rng rng, double[] free) {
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
            if (space.isTwoSided(j)) {
                free[j] = Math.copySign(Normals.quantileOfLog(-Logs.softplus(Math.abs(free[j]))), free[j]);
            }
        }
        return inside;
    }
}
