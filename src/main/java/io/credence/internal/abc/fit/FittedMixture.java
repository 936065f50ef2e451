package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Normals;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A mixture of multivariate normals, whose shares sum to 1. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record FittedMixture(double[] shares, List<FittedNormal> parts) {
    /** Fits weighted points, with as many parts as they give evidence for. */
    public static FittedMixture fit(double[][] points, double[] weights, Rng rng) {
        return fit(points, 0, weights, rng);
    }

    /** Fits the later coordinates given the first ones: a mixture of linear regressions. */
    public static FittedMixture fit(double[][] points, int given, double[] weights, Rng rng) {
        return new MixtureFit(points, given, weights).best(rng);
    }

    /** Each of these with an equal share. */
    public static FittedMixture pooled(List<FittedMixture> mixtures) {
        return new FittedMixture(
                Weights.normalised(mixtures.stream()
                        .flatMapToDouble(one -> Arrays.stream(one.shares))
                        .toArray()),
                mixtures.stream().flatMap(one -> one.parts.stream()).toList());
    }

    public double[] mean() {
        return Cloud.mean(centres(), shares);
    }

    public double[] variances() {
        double[] mean = mean();
        return IntStream.range(0, mean.length)
                .mapToDouble(j -> Cloud.variance(centres(), shares, mean, j) + average(part -> part.variance(j)))
                .toArray();
    }

    /** The chance that one coordinate is below a value. */
    public double cdf(int j, double value) {
        return average(part -> Normals.cdf((value - part.mean()[j]) / Math.sqrt(part.variance(j))));
    }

    private double average(ToDoubleFunction<FittedNormal> ofPart) {
        return Reductions.dot(shares, parts.stream().mapToDouble(ofPart).toArray());
    }

    private double[][] centres() {
        return parts.stream().map(FittedNormal::mean).toArray(double[][]::new);
    }

    public int dimension() {
        return parts.get(0).mean().length;
    }

    /** With each part's covariance multiplied. */
    public FittedMixture widened(double by) {
        return new FittedMixture(
                shares, parts.stream().map(part -> part.widened(by)).toList());
    }

    /** With the shares that the square root of the density would give its parts, which favour the wide ones. */
    public FittedMixture flattened() {
        double lowest = parts.stream().mapToDouble(FittedNormal::logPeak).min().orElseThrow();
        double[] roots = new double[shares.length];
        Arrays.setAll(
                roots, k -> Math.sqrt(shares[k] * Math.exp(lowest - parts.get(k).logPeak())));
        return new FittedMixture(Weights.normalised(roots), parts);
    }

    /** Halfway from {@link #flattened} to the roots of the shares, which favour the light parts however narrow. */
    public FittedMixture evened() {
        double[] roots =
                Weights.normalised(Arrays.stream(shares).map(Math::sqrt).toArray());
        Blocks.addScaled(flattened().shares, 1, roots);
        return new FittedMixture(Weights.normalised(roots), parts);
    }

    /** Without the parts whose share is below this. */
    public FittedMixture pruned(double least) {
        int[] kept = IntStream.range(0, shares.length)
                .filter(k -> shares[k] >= least)
                .toArray();
        return new FittedMixture(
                Weights.normalised(
                        Arrays.stream(kept).mapToDouble(k -> shares[k]).toArray()),
                Arrays.stream(kept).mapToObj(parts::get).toList());
    }

    /** This mixture, with a share given to another. */
    public FittedMixture with(double share, FittedMixture other) {
        return new FittedMixture(
                DoubleStream.concat(
                                Arrays.stream(shares).map(own -> own * (1 - share)),
                                Arrays.stream(other.shares).map(own -> own * share))
                        .toArray(),
                Stream.concat(parts.stream(), other.parts.stream()).toList());
    }

    public void draw(Rng rng, double[] out) {
        FittedNormal part = parts.get(rng.nextCategorical(shares));
        part.draw(rng, part.mean(), 1, out);
    }

    public double logDensity(double[] point) {
        return logDensity(point, new double[point.length]);
    }

    public double logDensity(double[] point, double[] scratch) {
        return attribute(point, scratch, new double[shares.length]);
    }

    /** Draws the part that made this point. */
    public int drawPart(double[] point, Rng rng) {
        return rng.nextCategorical(chancesOfParts(point));
    }

    /** The probability that each part made this point. */
    public double[] chancesOfParts(double[] point) {
        double[] probabilities = new double[shares.length];
        attribute(point, new double[point.length], probabilities);
        return probabilities;
    }

    /** Fills in the probability that each part made this point, and returns its log density. */
    double attribute(double[] point, double[] scratch, double[] probabilities) {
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
