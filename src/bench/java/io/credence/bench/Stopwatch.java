package io.credence.bench;

import io.credence.model.Model;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Times short pieces of work in turn, so that a noisy machine treats them alike. */
final class Stopwatch {
    private static final int ROUNDS = 20;
    private static final double WARMING_SECONDS = 5;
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

    /** A fit at default settings, and the seconds that it took from its builder on. */
    record Timed(Posterior posterior, double seconds) {}

    /** The median of three seeds, after five seconds of the same have warmed the JVM. A longer fit is made once. */
    static Timed fit(Sampler sampler, Supplier<Model> model) {
        List<Timed> warm = new ArrayList<>();
        for (long begun = System.nanoTime(), seed = 1; warm.size() < 3; seed++) {
            long start = System.nanoTime();
            Timed fit = new Timed(sampler.seed(seed).sample(model.get()), (System.nanoTime() - start) / 1e9);
            if (fit.seconds > WARMING_SECONDS) {
                return fit;
            }
            if ((start - begun) / 1e9 > WARMING_SECONDS) {
                warm.add(fit);
            }
        }
        warm.sort(Comparator.comparingDouble(Timed::seconds));
        return warm.get(1);
    }

    static double median(double... values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
