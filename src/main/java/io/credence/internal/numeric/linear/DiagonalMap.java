package io.credence.internal.numeric.linear;

import io.credence.internal.numeric.kernel.Blocks;

/** A scale for each coordinate. */
final class DiagonalMap implements LinearMap {
    private final double[] scales;

    DiagonalMap(double[] scales) {
        this.scales = scales.clone();
    }

    @Override
    public double[][][] parts() {
        return new double[][][] {{scales}};
    }

    @Override
    public double scale(int coordinate) {
        return scales[coordinate];
    }

    @Override
    public void colour(double[] white, double[] displacement) {
        Blocks.multiply(scales, white, displacement);
    }

    @Override
    public void whiten(double[] displacement, double[] white) {
        for (int i = 0; i < white.length; i++) {
            white[i] = displacement[i] / scales[i];
        }
    }

    @Override
    public void pullBack(double[] gradient, double[] white) {
        Blocks.multiply(scales, gradient, white);
    }

    @Override
    public String toString() {
        return "diagonal";
    }
}
