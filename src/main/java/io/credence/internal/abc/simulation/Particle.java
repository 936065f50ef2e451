package io.credence.internal.abc.simulation;

import io.credence.internal.abc.fit.Weights;
import io.credence.internal.numeric.memory.Heap;
import io.credence.model.Summaries;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * A simulation that was kept. Nobody writes to its arrays.
 *
 * @param index its place in its search, which breaks ties without regard to the parameters
 * @param logWeight the log of prior over proposal density, up to a constant
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Particle(long index, double[] parameters, double[] summaries, double distance, double logWeight) {
    /** A particle and its two arrays take this much besides their numbers, and as much again while they are sifted. */
    private static final int BYTES = 100;

    /** A draw that stands for no simulation. */
    public static Particle drawn(long index, double[] parameters) {
        return new Particle(index, parameters, new double[0], 0, 0);
    }

    /** Refuses this many particles, of this many numbers each, if they cannot be held. */
    public static void requireRoom(long count, long width, String remedy) {
        double bytes = (double) count * (1.25 * Double.BYTES * (double) width + 2 * BYTES);
        if (!Heap.holds(bytes) || count > Integer.MAX_VALUE - 8) {
            throw Heap.refusal(
                    String.format(Locale.ROOT, "%,d simulations of %,d values each", count, width), bytes, remedy);
        }
    }

    /** Nearest first; but all within the threshold count as equally near, and come in the order of their indices. */
    static Comparator<Particle> order(double threshold) {
        return (a, b) -> {
            int nearer = Double.compare(Math.max(a.distance, threshold), Math.max(b.distance, threshold));
            return nearer != 0 ? nearer : Long.compare(a.index, b.index);
        };
    }

    /** The first of these particles in that order. */
    public static List<Particle> best(List<Particle> particles, int count, double threshold) {
        double[] distances = particles.stream().mapToDouble(Particle::distance).toArray();
        double level = Math.min(1, (double) count / Math.max(1, distances.length - 1));
        double cut = Math.max(threshold, Summaries.quantiles(level).of(distances)[0]); // Spares sorting the rest.
        return particles.stream()
                .filter(particle -> particle.distance <= cut)
                .sorted(order(threshold))
                .limit(count)
                .toList();
    }

    /** The particles with their distances by another measure, without those that it calls failed. */
    public static List<Particle> measured(List<Particle> particles, ToDoubleFunction<double[]> measure) {
        return particles.stream()
                .map(old -> new Particle(
                        old.index, old.parameters, old.summaries, measure.applyAsDouble(old.summaries), old.logWeight))
                .filter(particle -> Double.isFinite(particle.distance))
                .toList();
    }

    /** Weights that sum to 1. */
    public static double[] weights(List<Particle> particles) {
        return Weights.ofLogs(
                particles.stream().mapToDouble(Particle::logWeight).toArray());
    }

    public static double[][] summaries(List<Particle> particles) {
        return particles.stream().map(particle -> particle.summaries).toArray(double[][]::new);
    }

    public Particle numbered(long other) {
        return new Particle(other, parameters, summaries, distance, logWeight);
    }

    public boolean isSameAs(Particle other) {
        return Arrays.equals(parameters, other.parameters)
                && Arrays.equals(summaries, other.summaries)
                && Double.compare(distance, other.distance) == 0
                && Double.compare(logWeight, other.logWeight) == 0;
    }

    public Particle at(double[] newParameters) {
        return new Particle(index, newParameters, summaries, distance, logWeight);
    }
}
