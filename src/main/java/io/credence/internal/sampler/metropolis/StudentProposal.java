package io.credence.internal.sampler.metropolis;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Gammas;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.random.Rng;

/** A draw from a fixed multivariate Student t, whatever the present position. For one thread. */
public final class StudentProposal implements Proposer {
    private final double[] centre;
    private final LinearMap shape;
    private final double degrees;
    private final double[] white;
    private final double[] offset;
    private double candidateSquare;

    /** In many dimensions a normal lies on a thin shell, which a t with few degrees would mostly miss. */
    public StudentProposal(double[] centre, LinearMap shape) {
        this(centre, shape, 4 + 3.0 * centre.length);
    }

    public StudentProposal(double[] centre, LinearMap shape, double degrees) {
        this.centre = centre;
        this.shape = shape;
        this.degrees = degrees;
        white = new double[centre.length];
        offset = new double[centre.length];
    }

    @Override
    public void propose(double[] from, double[] candidate, Rng rng) {
        rng.fillGaussian(white);
        double variance = degrees / (2 * rng.nextGamma(degrees / 2));
        candidateSquare = variance * Reductions.dot(white, white);
        place(white, Math.sqrt(variance), candidate);
    }

    @Override
    public double logHastings(double[] from, double[] candidate) {
        return (degrees + centre.length) / 2 * Math.log((degrees + candidateSquare) / (degrees + square(from)));
    }

    /** Writes the position at a multiple of these white coordinates. */
    void place(double[] whitened, double multiple, double[] position) {
        shape.colour(whitened, offset);
        System.arraycopy(centre, 0, position, 0, centre.length);
        Blocks.addScaled(offset, multiple, position);
    }

    /** A position's white coordinates, in an array that the next call overwrites. */
    double[] whiten(double[] position) {
        System.arraycopy(position, 0, offset, 0, position.length);
        Blocks.addScaled(centre, -1, offset);
        shape.whiten(offset, white);
        return white;
    }

    /** The squared distance from the centre, in white coordinates. */
    double square(double[] position) {
        return Reductions.dot(whiten(position), white);
    }

    /** The log density of a position's white coordinates, but for {@link #logConstant}. */
    double logKernel(double[] position) {
        return -(degrees + centre.length) / 2 * Math.log1p(square(position) / degrees);
    }

    double logConstant() {
        return Gammas.logGamma((degrees + centre.length) / 2)
                - Gammas.logGamma(degrees / 2)
                - centre.length / 2.0 * Math.log(degrees * Math.PI);
    }
}
