package io.credence.internal.numeric.sparse;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The last rows of a factor, where many short columns all have them, as a series has its seasons and predictors. What
 * those columns subtract from the corner is then found by long inner products.
 */
final class Border {
    /** A lower or shorter border does not repay being copied. */
    private static final int LOWEST = 6;

    private static final int FEWEST_COLUMNS = 64;

    private static final int COLUMNS_AT_ONCE = 256;

    /**
     * @param first its first row
     * @param columns those before it that have all of its rows, and are in no supernode
     */
    record Extent(int first, int[] columns) {

        /** The one that takes over most arithmetic. It may have no columns. */
        static Extent of(SparsePattern pattern) {
            int size = pattern.size();
            int[] tails = new int[size];
            int[] counts = new int[size + 1];
            for (int j = 0; j < size; j++) {
                int last = pattern.starts[j + 1] - 1;
                while (pattern.panels().isAlone(j)
                        && pattern.rows[last - tails[j]] == size - 1 - tails[j]
                        && last - tails[j] > pattern.starts[j]) {
                    tails[j]++;
                }
                counts[tails[j]]++;
            }
            int height = 0;
            double most = 0;
            for (int h = size, count = 0; h >= LOWEST; h--) {
                count += counts[h];
                if (count >= FEWEST_COLUMNS && (double) count * h * h > most) {
                    most = (double) count * h * h;
                    height = h;
                }
            }
            int rows = height;
            int first = rows == 0 ? size : pattern.panels().start(size - rows);
            return new Extent(
                    size - rows,
                    IntStream.range(0, rows == 0 ? 0 : first)
                            .filter(j -> tails[j] >= rows)
                            .toArray());
        }
    }

    private final Extent extent;
    private final int[] starts;
    private final double[][] lines;

    /** For each line, those from it on. */
    private final double[][][] later;

    private final double[] pivots;
    private final double[] scaled;
    private final double[] products;

    Border(SparsePattern pattern, Extent extent) {
        int height = pattern.size() - extent.first;
        int width = Math.min(COLUMNS_AT_ONCE, extent.columns.length);
        this.extent = extent;
        this.starts = pattern.starts;
        this.lines = new double[height][width];
        this.later = new double[height][][];
        this.pivots = new double[width];
        this.scaled = new double[width];
        this.products = new double[height];
        Arrays.setAll(later, i -> Arrays.copyOfRange(lines, i, height));
    }

    /** Given all of its columns of D·L. */
    void subtractFromCorner(double[] reduced, double[] inversePivots) {
        int[] columns = extent.columns;
        for (int from = 0; from < columns.length; from += pivots.length) {
            for (int k = 0; k < pivots.length; k++) {
                int column = columns[Math.min(from + k, columns.length - 1)];
                pivots[k] = from + k < columns.length ? inversePivots[column] : 0;
                for (int i = 0, p = starts[column + 1] - lines.length; i < lines.length; i++) {
                    lines[i][k] = reduced[p + i];
                }
            }
            for (int i = 0; i < lines.length; i++) {
                Blocks.multiply(lines[i], pivots, scaled);
                Arrays.fill(products, 0);
                Reductions.addDots(scaled, later[i], products);
                for (int q = 0; q < later[i].length; q++) {
                    reduced[starts[extent.first + i] + q] -= products[q];
                }
            }
        }
    }
}
