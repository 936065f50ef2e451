package io.credence.internal.abc.fit;

import io.credence.internal.kernel.Blocks;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A mixture of multivariate normals, whose shares sum to 1. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Mixture(double[] shares, List<Gaussian> parts) {
    /** Fits weighted points, with as many parts as they give evidence for. */
    public static Mixture fit(double[][] points, double[] weights, Rng rng) {
        return new MixtureFit(points, weights).best(rng);
    }

    public int dimension() {
        return parts.get(0).mean().length;
    }

    /** With each part's covariance multiplied. */
    public Mixture widened(double by) {
        return new Mixture(shares, parts.stream().map(part -> part.widened(by)).toList());
    }

    /** This mixture, with a share given to another. */
    public Mixture with(double share, Mixture other) {
        return new Mixture(
                DoubleStream.concat(
                                Arrays.stream(shares).map(own -> own * (1 - share)),
                                Arrays.stream(other.shares).map(own -> own * share))
                        .toArray(),
                Stream.concat(parts.stream(), other.parts.stream()).toList());
    }

    public void draw(Rng rng, double[] out) {
        Gaussian part = parts.get(rng.nextCategorical(shares));
        part.draw(rng, part.mean(), 1, out);
    }

    public double logDensity(double[] point, double[] scratch) {
        return attribute(point, scratch, new double[shares.length]);
    }

    /** Fills in the probability that each part made this point, and returns its log density. */
    public double attribute(double[] point, double[] scratch, double[] probabilities) {
        double largest = -Double.MAX_VALUE;
        for (int k = 0; k < shares.length; k++) {
            probabilities[k] = parts.get(k).logDensity(point, scratch);
            largest = Math.max(largest, probabilities[k]);
        }
        double total = 0;
        for (int k = 0; k < shares.length; k++) {
            probabilities[k] = shares[k] * Math.exp(probabilities[k] - largest);
            total += probabilities[k];
        }
        Blocks.divideBy(probabilities, total, probabilities);
        return largest + Math.log(total);
    }
}
