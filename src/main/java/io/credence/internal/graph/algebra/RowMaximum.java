package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The largest element of a vector, or of each row of a matrix, or 0 where that is not finite. It is the shift that
 * keeps a log-sum-exp from overflowing, and cancels there, so it counts as having no slope.
 */
public enum RowMaximum implements Op {
    SHIFT;

    /** log Σ exp over a vector, or over each row of a matrix. */
    public static Node logSumExp(Node x) {
        Node shift = SHIFT.apply(List.of(x));
        return total(x.minus(spread(shift, x)).exp()).log().plus(shift);
    }

    /** The logs of the shares that exp(x) gives, over a vector or in each row of a matrix. */
    public static Node logSoftmax(Node x) {
        // Shifted first, so that the shares sum to 1 however far x lies from 0.
        Node shifted = x.minus(spread(SHIFT.apply(List.of(x)), x));
        return shifted.minus(spread(total(shifted.exp()).log(), x));
    }

    /** The sum of a vector, or of each row of a matrix. */
    public static Node total(Node x) {
        return x.shape().rank() == 2 ? Scatter.rowSums(x) : x.sum();
    }

    /** One value for each row of {@code like}, laid over that row. */
    public static Node spread(Node byRow, Node like) {
        return like.shape().rank() == 2 && !byRow.isScalar()
                ? Gather.repeatColumns(byRow, like.shape().columns())
                : byRow;
    }

    @Override
    public Node apply(List<Node> inputs) {
        Shape shape = inputs.get(0).shape();
        return Node.of(this, shape.rank() == 2 ? Shape.vector(shape.rows()) : Shape.SCALAR, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        int width = x.length / out.length;
        return () -> {
            for (int row = 0; row < out.length; row++) {
                double largest = Double.NEGATIVE_INFINITY;
                for (int j = 0; j < width; j++) {
                    largest = Math.max(largest, x[row * width + j]);
                }
                out[row] = Double.isFinite(largest) ? largest : 0;
            }
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return null;
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        int width = node.input(0).size() / node.size();
        return MatrixProduct.wholeRows(node.size(), 1, width);
    }

    @Override
    public String symbol() {
        return "max";
    }
}
