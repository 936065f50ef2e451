package io.credence.internal.abc.learning;

import io.credence.internal.abc.encoding.Encoding;
import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.network.Network;
import java.util.Arrays;
import java.util.Comparator;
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

    /** Below this many, one fold is too small to judge by. */
    private static final int FEW = 2_000;

    private static final int FEWEST_FOLDS = 8;
    private static final int LARGEST_FOLD = 2_000;
    private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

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

    int foldsToJudgeBy() {
        return size() < FEW ? 2 : 1;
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

    int[] all() {
        return IntStream.range(0, size()).toArray();
    }

    /** This many of some simulations, whose distances are least. Counts tie, and then all rounds give alike. */
    static int[] nearest(int[] among, double[] distances, int count) {
        return IntStream.of(among)
                .boxed()
                .sorted(Comparator.<Integer>comparingDouble(i -> distances[i])
                        .thenComparingDouble(i -> i * GOLDEN_RATIO % 1))
                .limit(count)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Of each row of features from these, in units of the examples' own spread. */
    double[] distances(double[][] rows, double[] observed) {
        double[] sds = Cloud.sds(spread);
        double[] distances = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < observed.length; j++) {
                distances[i] += Math.abs(rows[i][j] - observed[j]) / sds[j];
            }
        }
        return distances;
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
