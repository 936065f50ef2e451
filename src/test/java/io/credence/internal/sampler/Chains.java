package io.credence.internal.sampler;

import static org.assertj.core.api.Assertions.assertThat;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A plain driver for kernels, and a comparison of their averages with known values. */
public final class Chains<W extends MarkovKernel> {
    private static final int BATCHES = 40;

    /** A t statistic on 39 degrees of freedom exceeds this by chance once in 80,000 times. */
    private static final double LIMIT = 5;

    private final List<W> kernels;
    private final List<Rng> rngs;
    private double[][] draws = {};

    /** Chains that start uniformly between −2 and 2. */
    public Chains(int count, int dimension, Function<double[], W> walkerAt) {
        rngs = IntStream.range(0, count).mapToObj(chain -> Rng.of(1, chain)).toList();
        kernels = rngs.stream()
                .map(rng -> walkerAt.apply(rng.doubles(dimension, -2, 2).toArray()))
                .toList();
    }

    /** A kernel whose every sweep is followed by another step, as in a Gibbs sampler. */
    public static MarkovKernel followedBy(MarkovKernel kernel, Consumer<Rng> otherStep) {
        return new MarkovKernel() {
            @Override
            public void advance(Rng rng) {
                kernel.advance(rng);
                otherStep.accept(rng);
                restart(position());
            }

            @Override
            public void persist(StateCodec codec) {
                throw new UnsupportedOperationException();
            }

            @Override
            public double[] position() {
                return kernel.position();
            }

            @Override
            public void restart(double[] position) {
                kernel.restart(position);
            }
        };
    }

    public List<W> kernels() {
        return kernels;
    }

    /** Runs rounds until the tuning settles, freezes it, and returns the sweeps taken. */
    public int warmUp(Tuning tuning) {
        int sweeps = 0;
        while (!tuning.settled()) {
            int round = tuning.sweepsWanted();
            round(tuning, round);
            sweeps += round;
        }
        tuning.freeze();
        return sweeps;
    }

    /** One round of warm-up, of any length. */
    public void round(Tuning tuning, int sweeps) {
        sample(sweeps);
        tuning.learn();
    }

    /** Advances each chain, and keeps the draws, chain after chain. */
    public double[][] sample(int sweeps) {
        draws = new double[sweeps * kernels.size()][];
        for (int i = 0; i < draws.length; i++) {
            MarkovKernel kernel = kernels.get(i / sweeps);
            kernel.advance(rngs.get(i / sweeps));
            draws[i] = kernel.position().clone();
        }
        return draws;
    }

    /** Asserts an expectation within Monte Carlo error, and that this error is small enough to mean something. */
    public void assertMean(ToDoubleFunction<double[]> quantity, double expected, double largestError) {
        int length = draws.length / BATCHES;
        double[] errors = IntStream.range(0, BATCHES)
                .mapToDouble(batch -> Arrays.stream(draws, batch * length, (batch + 1) * length)
                                        .mapToDouble(quantity)
                                        .sum()
                                / length
                        - expected)
                .toArray();
        double bias = Arrays.stream(errors).sum() / BATCHES;
        double squares = Arrays.stream(errors).map(e -> (e - bias) * (e - bias)).sum();
        double standardError = Math.sqrt(squares / (BATCHES - 1) / BATCHES);
        assertThat(standardError).as("standard error").isLessThan(largestError);
        assertThat(Math.abs(bias)).as("bias").isLessThan(LIMIT * standardError);
    }

    /** Asserts a coordinate's mean and variance, and that it has some hundreds of effective draws. */
    public void assertMoments(int coordinate, double mean, double sd) {
        assertMean(x -> (x[coordinate] - mean) / sd, 0, 0.07);
        assertMean(x -> Math.pow((x[coordinate] - mean) / sd, 2), 1, 0.15);
    }
}
