package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.Normals;
import java.lang.ref.SoftReference;

/** Replaces ranks by normal quantiles, with Blom's offset of 3/8. */
final class NormalScores {
    // The quantities of a run, and a service's refits, are all of one size.
    private static volatile SoftReference<NormalScores> latest = new SoftReference<>(null);

    private final double[] scores;

    private NormalScores(int size) {
        scores = new double[size];
        for (int i = 0; 2 * i < size; i++) {
            scores[i] = score(i, size);
            scores[size - 1 - i] = -scores[i];
        }
    }

    static NormalScores ofSize(int size) {
        NormalScores table = latest.get();
        if (table == null || table.scores.length != size) {
            table = new NormalScores(size);
            latest = new SoftReference<>(table);
        }
        return table;
    }

    /** Writes each sorted value's score to its origin in {@code out}. Ties share their average rank. */
    void assign(double[] sorted, int[] origins, double[] out) {
        int last = scores.length - 1;
        int i = 0;
        while (i <= last) {
            for (; i < last && sorted[i] != sorted[i + 1]; i++) {
                out[origins[i]] = scores[i];
            }
            int first = i;
            while (i < last && sorted[i] == sorted[i + 1]) {
                i++;
            }
            double shared = (i - first) % 2 == 0 ? scores[(first + i) >>> 1] : score(0.5 * first + 0.5 * i, last + 1);
            for (int tied = first; tied <= i; tied++) {
                out[origins[tied]] = shared;
            }
            i++;
        }
    }

    private static double score(double position, int size) {
        return Normals.quantile((position + 0.625) / (size + 0.25));
    }
}
