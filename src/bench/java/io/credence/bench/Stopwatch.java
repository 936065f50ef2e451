package io.credence.bench;

import java.util.Arrays;

/** Times short pieces of work in turn, so that a noisy machine treats them alike. */
final class Stopwatch {
    private static final int ROUNDS = 20;
    private static final long NANOS_IN_ROUND = 150_000_000;

    private Stopwatch() {}

    /**
     * The seconds that one run of each takes: the median over the later half of the rounds, by when the JIT is done.
     */
    static double[] secondsOf(Runnable... pieces) {
        double[][] times = new double[pieces.length][ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            for (int i = 0; i < pieces.length; i++) {
                long start = System.nanoTime();
                int runs = 0;
                do {
                    pieces[i].run();
                    runs++;
                } while (System.nanoTime() - start < NANOS_IN_ROUND);
                times[i][round] = (System.nanoTime() - start) / 1e9 / runs;
            }
        }
        return Arrays.stream(times)
                .mapToDouble(rounds -> median(Arrays.copyOfRange(rounds, ROUNDS / 2, ROUNDS)))
                .toArray();
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
