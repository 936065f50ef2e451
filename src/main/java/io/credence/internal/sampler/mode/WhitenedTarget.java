package io.credence.internal.sampler.mode;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.Target;

/** A target seen in the coordinates z of origin + A·z. */
final class WhitenedTarget implements Target {
    private final Target target;
    private final double[] origin;
    private final LinearMap shape;
    private final double[] outerGradient;

    WhitenedTarget(Target target, double[] origin, LinearMap shape) {
        this.target = target;
        this.origin = origin;
        this.shape = shape;
        outerGradient = new double[origin.length];
    }

    double[] outer(double[] white) {
        return outer(origin, shape, white);
    }

    static double[] outer(double[] origin, LinearMap shape, double[] white) {
        double[] position = new double[origin.length];
        shape.colour(white, position);
        Blocks.addScaled(origin, 1, position);
        return position;
    }

    @Override
    public int dimension() {
        return origin.length;
    }

    @Override
    public double logDensity(double[] white) {
        return target.logDensity(outer(white));
    }

    @Override
    public double logDensity(double[] white, double[] gradient) {
        double logDensity = target.logDensity(outer(white), outerGradient);
        shape.pullBack(outerGradient, gradient);
        return logDensity;
    }
}
