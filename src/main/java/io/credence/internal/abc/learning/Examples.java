package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encoding;
import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.network.Network;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Simulations as networks see them, a row for each. Each member of an ensemble holds out another fold of them, so all
 * are learnt from.
 *
 * @param free the parameters' coordinates, whose density a posterior gives
 * @param inputs the parameters as a likelihood is given them
 * @param spread the features whose density a likelihood gives
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Examples(Encoding encoding, double[][] free, double[][] inputs, double[][] features, double[][] spread) {
    /** Fewer cannot be both learnt from and checked. */
    static final int FEWEST = 50;

    private static final int FEWEST_FOLDS = 8;
    private static final int LARGEST_FOLD = 2_000;

    static Examples of(Experiment experiment, List<Particle> runs, double[][] free, Rng rng, Workers workers) {
        double[][] inputs = experiment.space().asInputs(free);
        Encoding.Fit fit = Encoding.fit(experiment.comparison(), Particle.summaries(runs), inputs, rng, workers);
        return new Examples(fit.encoding(), free, inputs, fit.features(), fit.spread());
    }

    static String tooFew(long simulations, long failures) {
        return String.format(
                Locale.ROOT,
                "%,d of %,d simulations failed, which leaves too few to learn from. A run fails when it gives"
                        + " NaN or leaves part of its output unwritten. Check the simulator and the priors, or raise"
                        + " simulations(...).",
                failures,
                simulations);
    }

    int size() {
        return free.length;
    }

    int[] heldOut(int fold) {
        return IntStream.range(0, size()).filter(i -> i % folds() == fold).toArray();
    }

    int[] learntFrom(int fold) {
        return IntStream.range(0, size()).filter(i -> i % folds() != fold).toArray();
    }

    private int folds() {
        return Math.max(FEWEST_FOLDS, size() / LARGEST_FOLD);
    }

    /** At most this many of the indices, from all rounds alike. */
    static int[] spaced(int[] indices, int most) {
        int count = Math.min(most, indices.length);
        return IntStream.range(0, count)
                .map(i -> indices[(int) ((long) i * indices.length / count)])
                .toArray();
    }

    /** This many of a fold's simulations, whose features lie nearest to these. */
    int[] nearestHeldOut(int fold, double[] observed, int count) {
        int[] own = heldOut(fold);
        double[] distances = new double[size()];
        for (int j = 0; j < observed.length; j++) {
            double sd = Math.sqrt(Cloud.variance(Cloud.column(spread, j)));
            for (int i : own) {
                distances[i] += Math.abs(features[i][j] - observed[j]) / sd;
            }
        }
        return IntStream.of(own)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> distances[i]))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    static double[][] rows(double[][] all, int[] chosen) {
        return Arrays.stream(chosen).mapToObj(i -> all[i]).toArray(double[][]::new);
    }

    static double[][] joined(double[][] given, double[][] targets, int[] chosen) {
        return Arrays.stream(chosen)
                .mapToObj(i -> Network.example(given[i], targets[i]))
                .toArray(double[][]::new);
    }
}
