package io.credence.internal.abc.engine;

import io.credence.internal.abc.result.Blur;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Particle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A finished round, and what it foretells of a longer one.
 *
 * @param size its simulations
 * @param dimension how many directions its tolerance binds in: the simulations go as the tolerance to minus this power
 * @param gaps by how much its draws miss each summary, on average
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Round(Outcome drawn, long size, Blur blur, double dimension, double[] gaps) {
    /** A gap that has shrunk to this share has done so by more than noise. */
    private static final double GAIN = 0.8;
    /** Draws that are worth less than this share of their number show a proposal that lags behind the posterior. */
    private static final double UNEVEN = 0.4;
    /** So does a particle of this many times the mean weight. It lies far out, where it can decide a variance. */
    private static final double HEAVIEST = 8;
    /** Below this share, the weights are too wild for even their worth to be known. */
    private static final double COLLAPSED = 0.1;

    static Round of(Search search, Outcome drawn, Blur blur, double[] observed) {
        List<Particle> kept = search.kept();
        double widening = search.farthest() / kept.get(kept.size() / 4).distance();
        double estimate = Math.log(4) / Math.log(widening);
        double[] gaps = new double[observed.length];
        Arrays.setAll(gaps, j -> drawn.particles().stream()
                .mapToDouble(particle -> Math.abs(particle.summaries()[j] - observed[j]))
                .average()
                .orElseThrow());
        return new Round(
                drawn, search.simulations(), blur, estimate > 1 ? Math.min(estimate, observed.length) : 1, gaps);
    }

    boolean isUneven() {
        int count = drawn.particles().size();
        return drawn.effectiveDraws() < UNEVEN * count
                || Arrays.stream(Particle.weights(drawn.particles())).anyMatch(weight -> weight * count > HEAVIEST);
    }

    boolean hasCollapsed() {
        return drawn.effectiveDraws() < COLLAPSED * drawn.particles().size();
    }

    boolean hasGainedOn(double[] expected) {
        return IntStream.range(0, expected.length).anyMatch(j -> gaps[j] < GAIN * expected[j]);
    }

    /** The simulations that would bring the blur down to this, as it goes with the square of the tolerance. */
    double sizeFor(Blur allowed) {
        double excess = Math.max(blur.seen() / allowed.seen(), blur.resolution() / allowed.resolution());
        return size * Math.pow(excess, dimension / 2);
    }

    double[] gapsAt(long simulations) {
        double shrinkage = Math.pow((double) size / simulations, 1 / dimension);
        return Arrays.stream(gaps).map(gap -> gap * shrinkage).toArray();
    }
}
