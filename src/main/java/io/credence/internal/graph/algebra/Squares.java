package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parts of a square matrix. */
public final class Squares {
    private Squares() {}

    public static void require(Node matrix, String usedIn) {
        Shape shape = matrix.shape();
        if (shape.rank() != 2 || shape.rows() != shape.columns()) {
            throw new IllegalArgumentException(usedIn + " takes a square matrix, but " + matrix + " is " + shape
                    + ". Check its rows and columns.");
        }
    }

    public static Indices diagonalOffsets(int n) {
        return Indices.of(n, i -> i * (n + 1));
    }

    /** The offsets below the diagonal, row by row. */
    public static Indices belowOffsets(int n) {
        return new Indices(IntStream.range(0, n * n).filter(i -> i % n < i / n).toArray());
    }

    public static Node diagonal(Node matrix) {
        return Gather.of(matrix, diagonalOffsets(matrix.shape().rows()));
    }

    /** The elements below the diagonal, row by row. */
    public static Node below(Node matrix) {
        return Gather.of(matrix, belowOffsets(matrix.shape().rows()));
    }

    /** The lower triangular matrix with this diagonal, and these elements below it. */
    public static Node lowerTriangular(Node diagonal, Node below) {
        int n = diagonal.size();
        Shape shape = Shape.matrix(n, n);
        return Scatter.of(diagonal, diagonalOffsets(n), shape).plus(Scatter.of(below, belowOffsets(n), shape));
    }

    /** A·Aᵀ. */
    public static Node timesTranspose(Node matrix) {
        return MatrixProduct.of(matrix, Gather.transpose(matrix));
    }

    public static Node identity(int n) {
        return Scatter.of(Node.ONE.broadcast(Shape.vector(n)), diagonalOffsets(n), Shape.matrix(n, n));
    }

    /** The matrix with 0 above the diagonal. */
    static Node lowerPart(Node matrix) {
        int n = matrix.shape().rows();
        double[] mask = new double[n * n];
        Arrays.setAll(mask, i -> i % n <= i / n ? 1 : 0);
        return matrix.weigh(Constant.of(matrix.shape(), mask));
    }

    /** Refuses right-hand sides, a vector or the rows of a matrix, that do not fit the system. */
    static void requireSystem(Node matrix, Node sides, String usedIn) {
        require(matrix, usedIn);
        int length = Columns.count(sides);
        if (length != matrix.shape().rows()) {
            throw new IllegalArgumentException(usedIn + " was given " + matrix.shape()
                    + " and a right-hand side of length " + length + ". Give both the same number of rows.");
        }
    }

    /** Σ aᵢ·bᵢᵀ over the rows of two matrices, or the outer product of two vectors. */
    static Node sumOfOuterProducts(Node a, Node b) {
        return a.shape().rank() == 2 ? MatrixProduct.of(Gather.transpose(a), b) : MatrixProduct.outer(a, b);
    }

    /** The {@link io.credence.internal.graph.Op#reads} of an operation that treats each row of a matrix apart. */
    static int @Nullable [][] rowByRow(Node node) {
        Shape shape = node.shape();
        return shape.rank() == 2 ? MatrixProduct.wholeRows(shape.rows(), shape.columns(), shape.columns()) : null;
    }
}
