package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.Normals;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.density.Block;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One thread's maps between a {@link Space} and the parameters. A value between two bounds has a probit as its
 * coordinate, not a logit: a posterior that leans on a bound then has a normal tail, which normal proposals can cover.
 */
public final class ProbitCoordinates {
    private static final double LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;

    private final Space space;
    private final double[] logits;
    private final DeclaredOrder freeInputs;
    private final Routine constrain;
    private final DeclaredOrder valueOutputs;
    private final double[] logPrior;
    private final DeclaredOrder valueInputs;
    private final Routine unconstrain;
    private final DeclaredOrder freeOutputs;

    ProbitCoordinates(
            Space space,
            Block block,
            double[][] freeInputs,
            Routine constrain,
            double[][] valueInputs,
            Routine unconstrain) {
        this.space = space;
        this.logits = new double[space.size()];
        this.freeInputs = new DeclaredOrder(block, k -> freeInputs[k]);
        this.constrain = constrain;
        this.valueOutputs = new DeclaredOrder(block, constrain::output);
        this.logPrior = constrain.output(valueInputs.length);
        this.valueInputs = new DeclaredOrder(block, k -> valueInputs[k]);
        this.unconstrain = unconstrain;
        this.freeOutputs = new DeclaredOrder(block, unconstrain::output);
    }

    /** Fills the parameters, and returns the log prior density of the coordinates: not finite outside the support. */
    public double constrain(double[] free, double[] parameters) {
        double logJacobian = 0;
        for (int j = 0; j < free.length; j++) {
            logits[j] = space.isDiscrete(j) ? free[j] + 0.5 : free[j]; // Coordinates gives k the cell from k to k + 1.
            if (space.isTwoSided(j)) {
                double logTail = Normals.logCdf(-Math.abs(free[j]));
                double logRest = Logs.log1mExp(logTail);
                logits[j] = Math.copySign(logRest - logTail, free[j]);
                logJacobian -= free[j] * free[j] / 2 + LOG_ROOT_TWO_PI + logTail + logRest;
            }
        }
        double logDensity = logPrior(logits) + logJacobian;
        valueOutputs.readInto(parameters);
        return logDensity;
    }

    /**
     * Fills the coordinates. Where many give the same parameters, it draws one by the prior: for a whole number, and
     * for a value that has rounded onto a bound. False if some have no finite coordinates, for which 0 then stands.
     */
    public boolean unconstrain(double[] parameters, Rng rng, double[] free) {
        if (!logitsOf(parameters, free)) {
            drawBeyondRounding(parameters, rng, free);
        }
        boolean inside = true;
        for (int j = 0; j < free.length; j++) {
            if (space.isDiscrete(j)) {
                free[j] += rng.nextOpenDouble() - 0.5;
            } else if (!Double.isFinite(free[j])) {
                free[j] = 0;
                inside = false;
            }
            if (space.isTwoSided(j)) {
                free[j] = Math.copySign(Normals.quantileOfLog(-Logs.softplus(Math.abs(free[j]))), free[j]);
            }
        }
        return inside;
    }

    /**
     * Only a density that is a power of the gap to a bound has mass within rounding of it, so the log of that gap has
     * an exponential tail. Its direction and rate are read off the two nearest numbers inside the bound.
     */
    private void drawBeyondRounding(double[] parameters, Rng rng, double[] free) {
        double[] nearest = new double[parameters.length];
        Arrays.setAll(nearest, i -> space.offBounds(i, parameters[i]));
        double[] edge = new double[free.length];
        double[] further = new double[free.length];
        logitsOf(nearest, edge);
        System.arraycopy(edge, 0, free, 0, free.length);
        double atEdge = logPrior(edge);
        for (int i = 0; i < nearest.length; i++) {
            double gap = nearest[i] - parameters[i];
            if (Math.abs(gap) > 0) {
                double[] twiceAsFar = nearest.clone();
                twiceAsFar[i] += gap;
                logitsOf(twiceAsFar, further);
                double fallPerHalving = logPrior(further) - atEdge;
                // The largest share of a simplex rounds to 1, but its coordinates lose nothing by that.
                boolean isLost = IntStream.range(0, free.length).anyMatch(j -> Math.abs(edge[j] - further[j]) > 0.5);
                if (isLost && fallPerHalving > 0) {
                    double halvings = 1 + rng.nextExponential() / fallPerHalving;
                    Arrays.setAll(free, j -> free[j] + halvings * (edge[j] - further[j]));
                }
            }
        }
    }

    /** False unless all are finite. */
    private boolean logitsOf(double[] parameters, double[] out) {
        valueInputs.writeFrom(parameters);
        unconstrain.run();
        freeOutputs.readInto(out);
        return Double.isFinite(Reductions.sum(out));
    }

    private double logPrior(double[] at) {
        freeInputs.writeFrom(at);
        constrain.run();
        return logPrior[0];
    }
}
