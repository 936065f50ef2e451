package io.credence.internal.problem.gaussian;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Exponentials;
import io.credence.internal.numeric.kernel.Logarithms;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import java.util.Arrays;

/** The map from white noise to a Gaussian block's values, given its mean and the factor L·D·Lᵀ of its precision. */
public final class Colouring {

    /**
     * A copy of L, log 1/D and the mean. Any weighted mean of such copies is a map too, though it knows of no wide
     * square.
     */
    record Copy(double[] lower, double[] logVariances, double[] mean) {}

    private final SparsePattern pattern;
    private final SparseFactor factor;
    private final double[] mean;
    private final double[] scratch;
    private final double[] sds;
    private boolean sdsAreStale;

    /** Each wide square narrows the noise along one unit vector, to some share of its width. */
    private final double[][] directions;

    private final double[] shares;
    private int narrowings;

    /** The factor and the mean are live, and in the pattern's order. */
    Colouring(SparsePattern pattern, SparseFactor factor, double[] mean, int wideSquares) {
        this.directions = new double[wideSquares][mean.length];
        this.shares = new double[wideSquares];
        this.pattern = pattern;
        this.factor = factor;
        this.mean = mean;
        this.scratch = new double[mean.length];
        this.sds = new double[mean.length];
    }

    void changed() {
        sdsAreStale = true;
        narrowings = 0;
    }

    /**
     * Takes in a further −weight·(row·x + offset)²/2 that the factor lacks, and returns by how much that lowers the
     * top. It overwrites the row.
     */
    double condition(double[] row, double offset, double weight) {
        double residual = offset;
        for (int j = 0; j < mean.length; j++) {
            residual += row[pattern.element(j)] * mean[j];
        }
        double[] direction = directions[narrowings];
        pullBack(row, direction);
        double variance = Reductions.dot(direction, direction);
        double growth = 1 + weight * variance;
        Blocks.scale(direction, -weight * residual / growth, row);
        colourOffset(row);
        Blocks.addScaled(scratch, 1, mean);
        Blocks.scale(direction, variance > 0 ? 1 / Math.sqrt(variance) : 0, direction);
        shares[narrowings++] = 1 / Math.sqrt(growth);
        return weight * residual * residual / growth / 2;
    }

    private void stretch(int k, double factor, double[] white) {
        Blocks.addScaled(directions[k], (factor - 1) * Reductions.dot(directions[k], white), white);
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
        return (Logarithms.sumOfLogs(factor.inversePivots(), mean.length) + mean.length * Math.log(2 * Math.PI)) / 2
                + (narrowings == 0 ? 0 : Logarithms.sumOfLogs(shares, narrowings));
    }

    /** Writes the block's values for these standard normal numbers. */
    public void colour(double[] white, double[] values) {
        colourOffset(white);
        for (int j = 0; j < mean.length; j++) {
            values[pattern.element(j)] = mean[j] + scratch[j];
        }
    }

    private void colourOffset(double[] white) {
        System.arraycopy(white, 0, scratch, 0, scratch.length);
        for (int k = narrowings - 1; k >= 0; k--) {
            stretch(k, shares[k], scratch);
        }
        Blocks.multiply(scratch, sds(), scratch);
        factor.solveUpper(scratch);
    }

    /** The inverse of that. */
    public void whiten(double[] values, double[] white) {
        Arrays.setAll(white, j -> values[pattern.element(j)] - mean[j]);
        factor.multiplyUpper(white);
        Blocks.divide(white, sds(), white);
        for (int k = 0; k < narrowings; k++) {
            stretch(k, 1 / shares[k], white);
        }
    }

    /** Turns a gradient in the block's values into one in the white numbers. */
    public void pullBack(double[] gradient, double[] out) {
        for (int j = 0; j < mean.length; j++) {
            out[j] = gradient[pattern.element(j)];
        }
        factor.solveLower(out);
        Blocks.multiply(out, sds(), out);
        for (int k = 0; k < narrowings; k++) {
            stretch(k, shares[k], out);
        }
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
