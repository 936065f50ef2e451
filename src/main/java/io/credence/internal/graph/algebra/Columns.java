package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import java.util.List;

/** Positions along a vector, or along each row of a matrix, so that one formula serves both. */
public final class Columns {
    private Columns() {}

    public static int count(Node x) {
        return x.shape().rank() == 2 ? x.shape().columns() : x.size();
    }

    public static Shape resized(Shape shape, int count) {
        return shape.rank() == 2 ? Shape.matrix(shape.rows(), count) : Shape.vector(count);
    }

    public static Node slice(Node x, int from, int to) {
        int width = count(x);
        int kept = to - from;
        Shape shape = resized(x.shape(), kept);
        return Gather.of(x, Indices.of(shape.size(), i -> i / kept * width + from + i % kept), shape);
    }

    /** Each element but the first, less the one before it. */
    public static Node differences(Node x) {
        return slice(x, 1, count(x)).minus(slice(x, 0, count(x) - 1));
    }

    /** The columns of one, then those of the other. */
    public static Node join(Node left, Node right) {
        int first = count(left);
        int second = count(right);
        int width = first + second;
        Shape shape = resized(left.shape(), width);
        Indices offsets = Indices.of(
                shape.size(),
                i -> i % width < first
                        ? i / width * first + i % width
                        : left.size() + i / width * second + i % width - first);
        return Gather.of(Concat.of(List.of(left, right)), offsets, shape);
    }

    /** A vector repeated to fill a matrix of this shape; anything else as it is. */
    public static Node inEachRow(Node x, Shape shape) {
        return x.shape().rank() == 1 && shape.rank() == 2 ? Gather.repeatRows(x, shape.rows()) : x;
    }
}
