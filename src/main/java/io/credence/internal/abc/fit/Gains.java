package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;

/** Compares two fits by their log densities of the same held-out examples. */
public final class Gains {
    private Gains() {}

    /**
     * Whether the scores beat the others by more than a standard error.
     *
     * @param outputs the numbers in an example whose density is scored
     */
    public static boolean areClear(double[] scores, double[] others, int outputs) {
        double[] gains = new double[scores.length];
        Blocks.subtract(scores, others, gains);
        for (int i = 0; i < gains.length; i++) {
            // A gain in one far example counts for no more than a clear one, or its size would hide the others.
            gains[i] = Math.min(gains[i], 3.0 + outputs);
        }
        return Reductions.sum(gains) > Math.sqrt(gains.length * Cloud.variance(gains));
    }
}
