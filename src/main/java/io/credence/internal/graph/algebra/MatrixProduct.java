package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.TiledMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.jspecify.annotations.Nullable;

/** The matrix product. A vector counts as a row on the left and as a column on the right. */
public enum MatrixProduct implements Op {
    PRODUCT;

    private static final int LARGE = 1 << 16;
    private static final int LONG_ROW = 32;

    public static Node of(Node a, Node b) {
        Shape left = a.shape();
        Shape right = b.shape();
        if (inner(a) != right.rows()) {
            throw new IllegalArgumentException(
                    "Cannot multiply " + left + " by " + right + ": the inner sizes, " + inner(a) + " and "
                            + right.rows() + ", must be equal. Check the order of the two, or transpose one.");
        }
        if (left.rank() == 1 && right.rank() == 1) {
            return a.times(b).sum();
        }
        Shape shape = left.rank() == 1
                ? Shape.vector(right.columns())
                : right.rank() == 1 ? Shape.vector(left.rows()) : Shape.matrix(left.rows(), right.columns());
        return inner(a) == 0 ? Node.ZERO.broadcast(shape) : Node.of(PRODUCT, shape, List.of(a, b));
    }

    private static int inner(Node left) {
        return left.shape().rank() == 1 ? left.size() : left.shape().columns();
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), inputs.get(1));
    }

    @Override
    public Runnable bind(Binding binding) {
        Node a = binding.node().input(0);
        Node b = binding.node().input(1);
        double[] left = binding.input(0);
        double[] right = binding.input(1);
        double[] out = binding.out();
        // The loops of a tiled matrix vectorise, and EJML's do not. A large one is not copied for a single use.
        boolean once = a.isConstant() && b.isConstant() && Math.max(a.size(), b.size()) > LARGE;
        if (!once && b.shape().rank() == 1 && a.op() instanceof Constant data) {
            TiledMatrix matrix = data.inTiles(out.length);
            return () -> matrix.times(0, right, out);
        }
        if (!once && a.shape().rank() == 1 && b.op() instanceof Constant data) {
            TiledMatrix matrix = data.inTiles(left.length);
            return () -> {
                Arrays.fill(out, 0);
                matrix.addTransposedTimes(0, left, out);
            };
        }
        int inner = inner(a);
        if (!once && a.shape().rank() == 2 && b.shape().columns() >= LONG_ROW && b.size() <= LARGE) {
            return byRows(left, right, out, inner);
        }
        DMatrixRMaj first = DMatrixRMaj.wrap(a.size() / inner, inner, left);
        DMatrixRMaj second = DMatrixRMaj.wrap(inner, b.size() / inner, right);
        DMatrixRMaj product = DMatrixRMaj.wrap(first.numRows, second.numCols, out);
        return () -> CommonOps_DDRM.mult(first, second, product);
    }

    /** Each row of the product combines the rows on the right, which vectorises once they are arrays of their own. */
    private static Runnable byRows(double[] left, double[] right, double[] out, int inner) {
        int width = right.length / inner;
        double[][] rows = new double[inner][width];
        double[] coefficients = new double[inner];
        double[] row = new double[width];
        return () -> {
            for (int k = 0; k < inner; k++) {
                System.arraycopy(right, k * width, rows[k], 0, width);
            }
            for (int i = 0; i < out.length / width; i++) {
                System.arraycopy(left, i * inner, coefficients, 0, inner);
                Blocks.combine(rows, coefficients, row);
                System.arraycopy(row, 0, out, i * width, width);
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        Node a = node.input(0);
        Node b = node.input(1);
        if (input == 0) {
            return a.shape().rank() == 1
                    ? of(b, adjoint)
                    : b.shape().rank() == 1 ? outer(adjoint, b) : of(adjoint, Gather.transpose(b));
        }
        return b.shape().rank() == 1
                ? of(adjoint, a)
                : a.shape().rank() == 1 ? outer(a, adjoint) : of(Gather.transpose(a), adjoint);
    }

    public static Node outer(Node column, Node row) {
        return of(column.reshape(Shape.matrix(column.size(), 1)), row.reshape(Shape.matrix(1, row.size())));
    }

    @Override
    public double work(Node node) {
        return (double) node.size() * inner(node.input(0));
    }

    @Override
    public Role role(int input) {
        return Role.FACTOR;
    }

    @Override
    public Range range(List<Node> inputs) {
        int inner = inner(inputs.get(0));
        return inputs.get(0).range().times(inputs.get(1).range()).summed(inner, inner);
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        Shape left = node.input(0).shape();
        return input == 0 && left.rank() == 2
                ? wholeRows(left.rows(), node.size() / left.rows(), left.columns())
                : null;
    }

    /** The {@link Op#reads} of a result whose every row reads that same row of the input. */
    public static int @Nullable [][] wholeRows(int rows, int resultWidth, int inputWidth) {
        if (inputWidth > Scatter.MOST_READS) {
            return null;
        }
        return IntStream.range(0, inputWidth)
                .mapToObj(k -> Indices.of(rows * resultWidth, i -> i / resultWidth * inputWidth + k)
                        .array())
                .toArray(int[][]::new);
    }

    @Override
    public String symbol() {
        return "dot";
    }
}
