package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.numeric.memory.Heap;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Earlier elements of a series. These are picks and products, so whatever reads linear structure sees through them. */
public final class Lags {
    private Lags() {}

    /** The element so many rows back in each row's own series, and 0 where there is none. */
    public static Node lag(Node x, int steps, int[] series) {
        if (steps < 0) {
            throw new IllegalArgumentException(
                    "steps is " + steps + ", but lag takes 0 or more. To look ahead, slice.");
        }
        Succession order = new Succession(series);
        return pick(x, x.shape(), row -> {
            int earlier = row;
            for (int k = 0; k < steps && earlier >= 0; k++) {
                earlier = order.previous(earlier);
            }
            return earlier;
        });
    }

    /** Σ weights[k] · (x lagged by k). */
    public static Node convolve(Node x, Node weights, int[] series) {
        int width = Math.min(weights.size(), x.size());
        Shape shape = Shape.matrix(x.size(), width);
        Succession order = new Succession(series);
        Heap.requireArray("convolve", shape.size());
        int[] rows = new int[shape.size()];
        Arrays.setAll(rows, i -> i % width == 0 ? i / width : rows[i - 1] < 0 ? -1 : order.previous(rows[i - 1]));
        Node lagged = pick(x, shape, i -> rows[i]);
        Node sums = MatrixProduct.of(lagged, Gather.slice(weights, 0, Shape.vector(width)));
        if (!lagged.isConstant()) {
            return sums;
        }
        // Rows of zeros are cut off from the weights, or the infinite slope of a root there would make theirs NaN.
        double[] sizes = Scatter.rowSums(Unary.ABS.of(lagged)).values();
        return Arrays.stream(sizes).anyMatch(size -> size == 0)
                ? pick(sums, x.shape(), row -> sizes[row] == 0 ? -1 : row)
                : sums;
    }

    private static Node pick(Node x, Shape shape, IntUnaryOperator row) {
        return Gather.of(Concat.of(List.of(Node.ZERO, x)), Indices.of(shape.size(), i -> row.applyAsInt(i) + 1), shape);
    }
}
