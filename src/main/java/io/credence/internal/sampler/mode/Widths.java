package io.credence.internal.sampler.mode;

import io.credence.internal.sampler.Target;

/** Measures a mode by how far the density keeps its height. Unlike curvature, that means something at a kink. */
public final class Widths {
    /** As far as a normal's log density falls within one sd. */
    private static final double FALL = 0.5;

    private static final double WIDEST = 1e12;

    private Widths() {}

    /** On the steeper side, by doubling from the narrowest. NaN if the density rises or never falls. */
    public static double along(int coordinate, Summit top, Target target, double narrowest) {
        return Math.min(reach(coordinate, top, target, -narrowest), reach(coordinate, top, target, narrowest));
    }

    private static double reach(int coordinate, Summit top, Target target, double firstStep) {
        double[] position = top.position().clone();
        for (double step = firstStep; Math.abs(step) < WIDEST; step *= 2) {
            position[coordinate] = top.position()[coordinate] + step;
            double fall = top.logDensity() - target.logDensity(position);
            if (!(Math.abs(fall) < FALL)) {
                return fall > 0 ? Math.abs(step) : Double.NaN;
            }
        }
        return Double.NaN;
    }
}
