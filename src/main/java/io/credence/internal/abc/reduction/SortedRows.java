package io.credence.internal.abc.reduction;

import io.credence.internal.numeric.kernel.IndexSort;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.function.Consumer;

/**
 * Exchangeable values in ascending order, as the means of consecutive blocks.
 *
 * @param ends where each block ends
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record SortedRows(int[] rows, int[] ends) implements Statistic {
    /** Blocks narrow toward both ends, as Chebyshev's nodes do, since the extremes of a sample say the most. */
    public static SortedRows of(int[] rows, int mostBlocks) {
        int[] ends = new int[Math.min(rows.length, mostBlocks)];
        int spare = rows.length - ends.length;
        for (int block = 0; block < ends.length; block++) {
            double place = Math.max(0, Math.min(1, block / (ends.length - 2.0)));
            ends[block] = block + 1 + (spare == 0 ? 0 : (int) Math.round(spare * (1 - Math.cos(Math.PI * place)) / 2));
        }
        return new SortedRows(rows, ends);
    }

    @Override
    public int size() {
        return ends.length;
    }

    @Override
    public Consumer<double[]> bind(double[] values) {
        if (rows.length == 1) {
            return out -> out[0] = values[rows[0]];
        }
        double[] own = new double[rows.length];
        IndexSort sort = new IndexSort(rows.length);
        return out -> {
            for (int i = 0; i < own.length; i++) {
                own[i] = values[rows[i]];
            }
            sort.sort(own);
            for (int block = 0, from = 0; block < ends.length; from = ends[block++]) {
                out[block] = Reductions.sum(sort.sorted(), from, ends[block]) / (ends[block] - from);
            }
        };
    }
}
