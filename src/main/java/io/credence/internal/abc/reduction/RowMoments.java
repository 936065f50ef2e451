package io.credence.internal.abc.reduction;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The means and covariances of exchangeable vectors, which suffice for normal ones.
 *
 * @param rows where each vector starts
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record RowMoments(int[] rows, int width) implements Statistic {
    @Override
    public int size() {
        return width + width * (width + 1) / 2;
    }

    @Override
    public Consumer<double[]> bind(double[] values) {
        return out -> {
            Arrays.fill(out, 0);
            for (int row : rows) {
                for (int j = 0; j < width; j++) {
                    out[j] += values[row + j] / rows.length;
                }
            }
            for (int row : rows) {
                for (int j = 0, at = width; j < width; j++) {
                    for (int k = 0; k <= j; k++) {
                        out[at++] += (values[row + j] - out[j]) * (values[row + k] - out[k]) / rows.length;
                    }
                }
            }
        };
    }
}
