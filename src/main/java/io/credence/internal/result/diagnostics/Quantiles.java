package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.IndexSort;
import io.credence.random.Rng;
import java.util.Arrays;

/** Quantiles of sorted draws, and their inverse: the rank of a value. */
public final class Quantiles {
    private Quantiles() {}

    /** Sorts draws without NaN, perhaps in place. Whole numbers that lie close together are counted instead. */
    static double[] sort(double[] draws, boolean wholeNumbers) {
        double least = draws[0];
        double greatest = least;
        for (int i = 0; wholeNumbers && i < draws.length; i++) {
            least = draws[i] < least ? draws[i] : least;
            greatest = draws[i] > greatest ? draws[i] : greatest;
        }
        if (!(wholeNumbers && greatest - least < draws.length)) {
            IndexSort sort = new IndexSort(draws.length);
            sort.sort(draws);
            return sort.sorted();
        }
        int[] counts = new int[(int) (greatest - least) + 1];
        for (double draw : draws) {
            counts[(int) (draw - least)]++;
        }
        for (int k = 0, from = 0; k < counts.length; from += counts[k++]) {
            Arrays.fill(draws, from, from + counts[k], least + k);
        }
        return draws;
    }

    static double of(double[] sorted, double p, boolean wholeNumbers) {
        return wholeNumbers ? sorted[countHolding(p, sorted.length) - 1] : interpolated(sorted, p);
    }

    /** The fewest draws, and at least one, that make up this share of all; 0.07 of 100 is 7 despite rounding. */
    static int countHolding(double share, int size) {
        return Math.max(1, (int) Math.ceil(share * size * (1 - 1e-12)));
    }

    /** Linear between neighbours, as R and NumPy do by default. */
    static double interpolated(double[] sorted, double p) {
        double position = (sorted.length - 1) * p;
        int below = (int) position;
        double weight = position - below;
        if (weight == 0 || sorted[below] == sorted[below + 1]) {
            return sorted[below];
        }
        return (1 - weight) * sorted[below] + weight * sorted[below + 1];
    }

    /** The share of draws below a value. Ties break at random, so that one more such draw ranks uniformly. */
    public static double rank(double value, double[] draws, Rng rng) {
        long below = Arrays.stream(draws).filter(draw -> draw < value).count();
        long ties = Arrays.stream(draws).filter(draw -> draw == value).count();
        return (below + rng.nextOpenDouble() * (ties + 1)) / (draws.length + 1);
    }
}
