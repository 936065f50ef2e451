package io.credence.internal.numeric.kernel;

import java.util.Arrays;

/**
 * A fixed matrix, laid out for products with vectors. Its rows are cut into tiles, and each tile is held as separate
 * arrays along its longer side, since C2 vectorises only long loops with one index.
 */
public final class TiledMatrix {
    private final int height;
    private final boolean byColumns;
    private final double[][][] tiles;

    /** The values come row by row. The last tile may be shorter than the others. */
    public TiledMatrix(double[] values, int rows, int columns, int height) {
        this.height = height;
        this.byColumns = height >= columns;
        this.tiles = new double[(rows - 1) / height + 1][][];
        Arrays.setAll(tiles, tile -> cut(values, tile * height, Math.min(height, rows - tile * height), columns));
    }

    private double[][] cut(double[] values, int start, int rows, int columns) {
        double[][] tile = byColumns ? new double[columns][rows] : new double[rows][columns];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                tile[byColumns ? j : i][byColumns ? i : j] = values[(start + i) * columns + j];
            }
        }
        return tile;
    }

    public int height() {
        return height;
    }

    /** Sets {@code out} to the product of a vector with each row of the tile that starts at this one. */
    public void times(int start, double[] vector, double[] out) {
        Arrays.fill(out, 0);
        addProduct(tiles[start / height], byColumns, vector, out);
    }

    /** Adds to {@code out} each row of the tile that starts at this one, times its weight. */
    public void addTransposedTimes(int start, double[] weights, double[] out) {
        addProduct(tiles[start / height], !byColumns, weights, out);
    }

    private static void addProduct(double[][] lines, boolean alongOut, double[] vector, double[] out) {
        if (alongOut) {
            Blocks.addCombination(lines, vector, out);
        } else {
            Reductions.addDots(vector, lines, out);
        }
    }
}
