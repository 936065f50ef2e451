package io.credence.internal.result.diagnostics;

import io.credence.internal.numeric.kernel.IndexSort;

/**
 * Computes the diagnostics of finite draws, in arrays made for one shape of chains. Each computation uses up what was
 * loaded. The middle draw of a chain of odd length counts towards quantiles but belongs to neither half.
 */
final class SplitDraws {
    private static final double TAIL = 0.05;

    private final int chainCount;
    private final int chainLength;
    private final int inHalves;
    private final double[] values;
    private final double[] distances;
    private final int[] distanceOrigins;
    private final IndexSort sort;
    private final RealHalves halves;
    private final BitHalves tail;

    SplitDraws(int chainCount, int chainLength) {
        this.chainCount = chainCount;
        this.chainLength = chainLength;
        inHalves = 2 * chainCount * (chainLength / 2);
        values = new double[chainCount * chainLength];
        distances = new double[inHalves];
        distanceOrigins = new int[inHalves];
        sort = new IndexSort(values.length);
        halves = new RealHalves(values, 2 * chainCount, chainLength / 2);
        tail = new BitHalves(halves, values);
    }

    boolean fits(double[][] chains) {
        return chains.length == chainCount && chains[0].length == chainLength;
    }

    /** Lays the halves end to end, with the middle draws after them. */
    void load(double[][] chains) {
        int half = halves.length();
        for (int chain = 0; chain < chainCount; chain++) {
            System.arraycopy(chains[chain], 0, values, 2 * chain * half, half);
            System.arraycopy(chains[chain], chainLength - half, values, (2 * chain + 1) * half, half);
            if (chainLength % 2 == 1) {
                values[inHalves + chain] = chains[chain][half];
            }
        }
    }

    /** The effective sample size of the draws as they are, which is the one that the error of their mean needs. */
    double essOfMean(double scale) {
        for (int i = 0; i < inHalves; i++) {
            values[i] *= scale;
        }
        return halves.centre().ess(values.length);
    }

    Diagnostics diagnose(boolean wholeNumbers, double essCap) {
        sort.sort(values);
        double[] sorted = sort.sorted();
        int[] origins = sort.origins();
        double q05 = Quantiles.of(sorted, TAIL, wholeNumbers);
        double q50 = Quantiles.of(sorted, 0.5, wholeNumbers);
        double q95 = Quantiles.of(sorted, 1 - TAIL, wholeNumbers);
        double median = Quantiles.interpolated(sorted, 0.5);
        double lowerCut = Quantiles.interpolated(sorted, TAIL);
        double upperCut = Quantiles.interpolated(sorted, 1 - TAIL);
        dropMiddleDraws(sorted, origins);

        NormalScores scores = NormalScores.ofSize(inHalves);
        scores.assign(sorted, origins, values);
        double bulkRHat = halves.centre().rHat();
        double ess = halves.ess(values.length);

        fold(sorted, origins, median);
        scores.assign(distances, distanceOrigins, values);
        double rHat = Math.max(bulkRHat, halves.centre().rHat());

        double lowerEss = tail.select(origins, 0, countUpTo(sorted, lowerCut)).ess(Double.POSITIVE_INFINITY);
        double upperEss =
                tail.select(origins, countUpTo(sorted, upperCut), inHalves).ess(Double.POSITIVE_INFINITY);
        double essTail = Math.min(lowerEss, upperEss);
        return new Diagnostics(
                q05, q50, q95, rHat, Math.min(ess, essCap), Math.min(Double.isFinite(essTail) ? essTail : ess, essCap));
    }

    private void dropMiddleDraws(double[] sorted, int[] origins) {
        if (inHalves == origins.length) {
            return;
        }
        int kept = 0;
        for (int i = 0; i < origins.length; i++) {
            if (origins[i] < inHalves) {
                sorted[kept] = sorted[i];
                origins[kept++] = origins[i];
            }
        }
    }

    /** Orders the distances from the median with no second sort: the farthest draw left is always at one end. */
    private void fold(double[] sorted, int[] origins, double median) {
        for (int i = 0; i < inHalves; i++) {
            values[i] = Math.abs(sorted[i] - median);
        }
        int left = 0;
        int right = inHalves - 1;
        for (int i = inHalves - 1; i >= 0; i--) {
            // A branch here would be a coin toss; distances compare as their bits do.
            long difference = Double.doubleToRawLongBits(values[right]) - Double.doubleToRawLongBits(values[left]);
            int takeLeft = (int) (difference >> 63);
            int taken = right + ((left - right) & takeLeft);
            distances[i] = values[taken];
            distanceOrigins[i] = origins[taken];
            left -= takeLeft;
            right -= takeLeft + 1;
        }
    }

    private int countUpTo(double[] sorted, double cut) {
        int low = 0;
        int high = inHalves;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] <= cut) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
