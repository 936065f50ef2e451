package io.credence.internal.problem.gaussian;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import java.util.Arrays;

/** The map from white noise to a Gaussian block's values, given its mean and the factor L·D·Lᵀ of its precision. */
public final class Colouring {

    /** A copy of L, log 1/D and the mean. Any weighted mean of such copies is a map too. */
    record Copy(double[] lower, double[] logVariances, double[] mean) {}

    private final SparsePattern pattern;
    private final SparseFactor factor;
    private final double[] mean;
    private final double[] scratch;
    private final double[] sds;
    private boolean sdsAreStale;

    /** The factor and the mean are live, and in the pattern's order. */
    Colouring(SparsePattern pattern, SparseFactor factor, double[] mean) {
        this.pattern = pattern;
        this.factor = factor;
        this.mean = mean;
        this.scratch = new double[mean.length];
        this.sds = new double[mean.length];
    }

    void changed() {
        sdsAreStale = true;
    }

    private double[] sds() {
        if (sdsAreStale) {
            Blocks.sqrt(factor.inversePivots(), sds);
            sdsAreStale = false;
        }
        return sds;
    }

    /** The log of the Gaussian's integral over its height. */
    double logVolume() {
        return (Logarithms.sumOfLogs(factor.inversePivots(), mean.length) + mean.length * Math.log(2 * Math.PI)) / 2;
    }

    /** Writes the block's values for these standard normal numbers. */
    public void colour(double[] white, double[] values) {
        Blocks.multiply(white, sds(), scratch);
        factor.solveUpper(scratch);
        for (int j = 0; j < mean.length; j++) {
            values[pattern.element(j)] = mean[j] + scratch[j];
        }
    }

    /** The inverse of that. */
    public void whiten(double[] values, double[] white) {
        Arrays.setAll(white, j -> values[pattern.element(j)] - mean[j]);
        factor.multiplyUpper(white);
        Blocks.divide(white, sds(), white);
    }

    /** Turns a gradient in the block's values into one in the white numbers. */
    public void pullBack(double[] gradient, double[] out) {
        for (int j = 0; j < mean.length; j++) {
            out[j] = gradient[pattern.element(j)];
        }
        factor.solveLower(out);
        Blocks.multiply(out, sds(), out);
    }

    Copy copy() {
        return new Copy(
                factor.lower().clone(),
                Arrays.stream(factor.inversePivots()).map(StrictMath::log).toArray(),
                mean.clone());
    }

    /** Becomes the weighted mean of the first so many copies. */
    void blend(Copy[] copies, double[] weights, int count) {
        Blocks.scale(copies[0].lower, weights[0], factor.lower());
        Blocks.scale(copies[0].logVariances, weights[0], scratch);
        Blocks.scale(copies[0].mean, weights[0], mean);
        for (int k = 1; k < count; k++) {
            Blocks.addScaled(copies[k].lower, weights[k], factor.lower());
            Blocks.addScaled(copies[k].logVariances, weights[k], scratch);
            Blocks.addScaled(copies[k].mean, weights[k], mean);
        }
        Exponentials.exp(scratch, factor.inversePivots(), mean.length);
        changed();
    }
}
