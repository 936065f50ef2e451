package io.credence.internal.numeric.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Reduces any number of weighted rows to a few with the same weighted sum of squares of every linear combination: a QR
 * factorisation without square roots, by modified Gram–Schmidt on blocks that are merged as a tree. Unlike EJML's it
 * streams, takes weights and dependent columns, and keeps the digits of a mean of 1e9 over millions of rows.
 */
public final class RowReduction {
    private static final double NEGLIGIBLE = 1e-280;

    private final int width;
    private final double[][] columns;
    private final double[] weights;
    private final double[] weighted;
    private final double[][] reduced;
    private final double[] reducedWeights;
    private @Nullable RowReduction next;
    private boolean spilled;
    private int count;

    public RowReduction(int width) {
        int capacity = Math.max(256, 4 * width);
        this.width = width;
        this.columns = new double[width][capacity];
        this.weights = new double[capacity];
        this.weighted = new double[capacity];
        this.reduced = new double[width][width];
        this.reducedWeights = new double[width];
    }

    /** Adds the row that starts at this offset. */
    public void add(double[] row, int from, double weight) {
        if (weight == 0) {
            return;
        }
        if (count == weights.length) {
            spill();
        }
        for (int j = 0; j < width; j++) {
            columns[j][count] = row[from + j];
        }
        weights[count++] = weight;
    }

    /** Reduces the rows added so far and starts afresh. The result stands until more are added. */
    public RowReduction finish() {
        if (!spilled) {
            reduce();
            return this;
        }
        RowReduction above = spill();
        spilled = false;
        return above.finish();
    }

    /** A reduced row: 0 before its own column, and 1 there. */
    public double[] row(int index) {
        return reduced[index];
    }

    public double weight(int index) {
        return reducedWeights[index];
    }

    private RowReduction spill() {
        reduce();
        if (next == null) {
            next = new RowReduction(width);
        }
        for (int j = 0; j < width; j++) {
            next.add(reduced[j], 0, reducedWeights[j]);
        }
        spilled = true;
        return next;
    }

    private void reduce() {
        for (int j = 0; j < width; j++) {
            double[] pivot = columns[j];
            for (int i = 0; i < count; i++) {
                weighted[i] = weights[i] * pivot[i];
            }
            double norm = Reductions.dot(weighted, pivot, count);
            reducedWeights[j] = norm;
            reduced[j][j] = 1;
            for (int k = j + 1; k < width; k++) {
                double[] column = columns[k];
                double slope = norm > NEGLIGIBLE ? Reductions.dot(weighted, column, count) / norm : 0;
                reduced[j][k] = slope;
                for (int i = 0; i < count; i++) {
                    column[i] -= slope * pivot[i];
                }
            }
        }
        count = 0;
    }
}
