package io.credence.internal.step.metropolis;

import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Reductions;
import io.credence.internal.step.linear.LinearMap;
import io.credence.random.Rng;

/** A draw from a fixed multivariate Student t, whatever the present position. */
public final class StudentProposal implements Proposer {
    private final double[] centre;
    private final LinearMap shape;
    private final double degrees;
    private final double[] white;
    private final double[] offset;
    private double candidateSquare;

    public StudentProposal(double[] centre, LinearMap shape) {
        this.centre = centre;
        this.shape = shape;
        // In many dimensions a normal lies on a thin shell, which a t with few degrees would mostly miss.
        degrees = 4 + 3.0 * centre.length;
        white = new double[centre.length];
        offset = new double[centre.length];
    }

    @Override
    public void propose(double[] from, double[] candidate, Rng rng) {
        rng.fillGaussian(white);
        double variance = degrees / (2 * rng.nextGamma(degrees / 2));
        candidateSquare = variance * Reductions.dot(white, white);
        shape.colour(white, offset);
        System.arraycopy(centre, 0, candidate, 0, centre.length);
        Blocks.addScaled(offset, Math.sqrt(variance), candidate);
    }

    @Override
    public double logHastings(double[] from, double[] candidate) {
        System.arraycopy(from, 0, offset, 0, from.length);
        Blocks.addScaled(centre, -1, offset);
        shape.whiten(offset, white);
        double ratio = (degrees + candidateSquare) / (degrees + Reductions.dot(white, white));
        return (degrees + centre.length) / 2 * Math.log(ratio);
    }
}
