package io.credence.internal.sampler.tempering;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Independent populations from the posterior, each weighted by its evidence. Their spread gives every error. */
public final class Islands {
    private final List<double[][]> particles;
    private final double[] weights;
    private final double logEvidence;

    Islands(List<TemperedPopulation> populations) {
        particles = populations.stream().map(TemperedPopulation::snapshot).toList();
        double[] logs = populations.stream()
                .mapToDouble(TemperedPopulation::logEvidence)
                .toArray();
        double highest = Arrays.stream(logs).max().orElseThrow();
        double total = Arrays.stream(logs).map(log -> Math.exp(log - highest)).sum();
        weights =
                Arrays.stream(logs).map(log -> Math.exp(log - highest) / total).toArray();
        logEvidence = highest + Math.log(total / logs.length);
    }

    private Islands(List<double[][]> particles, double[] weights, double logEvidence) {
        this.particles = particles;
        this.weights = weights;
        this.logEvidence = logEvidence;
    }

    /** The same islands, with every particle transformed. */
    public Islands map(UnaryOperator<double[]> transform) {
        return new Islands(
                particles.stream()
                        .map(island -> Arrays.stream(island).map(transform).toArray(double[][]::new))
                        .toList(),
                weights,
                logEvidence);
    }

    /** The particles of all islands. */
    public int size() {
        return weights.length * particles.get(0).length;
    }

    /** The median in the island of most weight. */
    public double median(ToDoubleFunction<double[]> quantity) {
        int best = IntStream.range(0, weights.length)
                .boxed()
                .max(Comparator.comparingDouble(k -> weights[k]))
                .orElseThrow();
        return Arrays.stream(particles.get(best))
                .mapToDouble(quantity)
                .sorted()
                .toArray()[particles.get(best).length / 2];
    }

    /** How many independent draws would give a mean as well; all the particles, for a constant. */
    public double effectiveSize(ToDoubleFunction<double[]> quantity) {
        double origin = median(quantity);
        ToDoubleFunction<double[]> offset = particle -> quantity.applyAsDouble(particle) - origin;
        double squares = mean(particle -> Math.pow(offset.applyAsDouble(particle), 2));
        return squares == 0
                ? size()
                : Math.max(1, (squares - Math.pow(mean(offset), 2)) / Math.pow(meanError(offset), 2));
    }

    /** The log marginal likelihood. */
    public double logEvidence() {
        return logEvidence;
    }

    /** Its standard error. Above about 0.3 a few islands dominate, and it may be too small: use more particles. */
    public double logEvidenceError() {
        double[] deviations = new double[weights.length];
        Arrays.setAll(deviations, k -> weights[k] - 1.0 / weights.length);
        return standardError(deviations);
    }

    /** A posterior mean. */
    public double mean(ToDoubleFunction<double[]> quantity) {
        double mean = 0;
        for (int k = 0; k < weights.length; k++) {
            mean += weights[k] > 0 ? weights[k] * islandMean(k, quantity) : 0;
        }
        return mean;
    }

    /** The standard error of that mean. */
    public double meanError(ToDoubleFunction<double[]> quantity) {
        double mean = mean(quantity);
        double[] deviations = new double[weights.length];
        Arrays.setAll(deviations, k -> weights[k] > 0 ? weights[k] * (islandMean(k, quantity) - mean) : 0);
        return standardError(deviations);
    }

    /**
     * Equally weighted draws, island after island and with relatives side by side, so that cutting them into chains
     * shows their dependence to R-hat and the effective sample size.
     */
    public double[][] draws(int count, Rng rng) {
        int size = particles.get(0).length;
        double[] each = new double[weights.length * size];
        Arrays.setAll(each, i -> weights[i / size]);
        return Arrays.stream(Resampling.systematic(each, count, rng))
                .mapToObj(i -> particles.get(i / size)[i % size].clone())
                .toArray(double[][]::new);
    }

    private double islandMean(int island, ToDoubleFunction<double[]> quantity) {
        return Arrays.stream(particles.get(island))
                .mapToDouble(quantity)
                .average()
                .orElseThrow();
    }

    private static double standardError(double[] weightedDeviations) {
        int count = weightedDeviations.length;
        return Math.sqrt(Arrays.stream(weightedDeviations).map(d -> d * d).sum() * count / (count - 1));
    }
}
