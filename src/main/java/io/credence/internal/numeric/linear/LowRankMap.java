package io.credence.internal.numeric.linear;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;

/** D·(I + Σ (sⱼ − 1)·uⱼuⱼᵀ). The uⱼ are orthonormal, so the stretches commute and can be made in place. */
final class LowRankMap implements LinearMap {
    private final double[] scales;
    private final LinearMap diagonal;
    private final double[][] directions;
    private final double[] stretches;

    LowRankMap(double[] scales, double[][] directions, double[] stretches) {
        this.scales = scales.clone();
        this.diagonal = LinearMap.diagonal(scales);
        this.directions = directions;
        this.stretches = stretches;
    }

    @Override
    public double[][][] parts() {
        return new double[][][] {{scales}, directions, {stretches}};
    }

    @Override
    public double scale(int coordinate) {
        return scales[coordinate];
    }

    @Override
    public void colour(double[] white, double[] displacement) {
        System.arraycopy(white, 0, displacement, 0, white.length);
        stretch(displacement, false);
        Blocks.multiply(scales, displacement, displacement);
    }

    @Override
    public void whiten(double[] displacement, double[] white) {
        diagonal.whiten(displacement, white);
        stretch(white, true);
    }

    @Override
    public void pullBack(double[] gradient, double[] white) {
        diagonal.pullBack(gradient, white);
        stretch(white, false);
    }

    private void stretch(double[] vector, boolean inverse) {
        for (int j = 0; j < directions.length; j++) {
            double factor = inverse ? 1 / stretches[j] : stretches[j];
            Blocks.addScaled(directions[j], (factor - 1) * Reductions.dot(directions[j], vector), vector);
        }
    }

    @Override
    public String toString() {
        return "diagonal plus rank " + directions.length;
    }
}
