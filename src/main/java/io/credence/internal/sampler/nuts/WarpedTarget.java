package io.credence.internal.sampler.nuts;

import io.credence.internal.sampler.Target;

/** A target in the coordinates of a {@link Warp}, which warm-up may replace. */
final class WarpedTarget implements Target {
    Warp warp = Warp.NONE;

    private final Target target;
    private final double[] bent;

    WarpedTarget(Target target) {
        this.target = target;
        this.bent = new double[target.dimension()];
    }

    /** The target's own coordinates of a position, until the next call. */
    double[] bent(double[] position) {
        return warp.bends().isEmpty() ? position : warp.bend(position, bent);
    }

    @Override
    public int dimension() {
        return bent.length;
    }

    @Override
    public double logDensity(double[] position) {
        return withJacobian(target.logDensity(bent(position)), position);
    }

    @Override
    public double logDensity(double[] position, double[] gradient) {
        double logDensity = target.logDensity(bent(position), gradient);
        warp.straightenGradient(position, gradient);
        return withJacobian(logDensity, position);
    }

    private double withJacobian(double logDensity, double[] position) {
        return Double.isFinite(logDensity) ? logDensity + warp.logJacobian(position) : logDensity;
    }
}
