package io.credence.internal.result.recipe;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The sum of some log densities at each of a few draws.
 *
 * @param size the sum of the addends' sizes, by which rounding is judged
 */
record Total(double[] sums, double size) {
    static final int DRAWS = 8;
    static final Total ZERO = new Total(new double[DRAWS], 0);

    /** Stands for an addend that is not finite, which must be so in both totals. */
    private static final double IMPOSSIBLE = -1_000;

    private static final double ROUNDING = 1e-10;
    /** In logs: too little to move a prediction, and more than the two forms of a density of huge counts differ by. */
    private static final double SLIGHT = 1e-3;

    /** @param addends gives them at each of the draws in turn */
    static Total of(IntFunction<double[]> addends, int[] picked) {
        double[] sums = new double[DRAWS];
        double size = 0;
        for (int k = 0; k < DRAWS; k++) {
            double[] values = addends.apply(k);
            for (int i : picked) {
                double addend = Double.isFinite(values[i]) ? values[i] : IMPOSSIBLE;
                sums[k] += addend;
                size += Math.abs(addend) / DRAWS;
            }
        }
        return new Total(sums, size);
    }

    Total plus(Total other) {
        double[] both = new double[DRAWS];
        Arrays.setAll(both, k -> sums[k] + other.sums[k]);
        return new Total(both, size + other.size);
    }

    boolean agreesWith(double[] others) {
        return others.length == DRAWS
                && IntStream.range(0, DRAWS).allMatch(k -> Math.abs(sums[k] - others[k]) <= SLIGHT + ROUNDING * size);
    }

    boolean agreesWith(Total other) {
        return agreesWith(other.sums);
    }
}
