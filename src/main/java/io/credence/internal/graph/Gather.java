package io.credence.internal.graph;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/** Elements picked by fixed offsets. Indexing by data, slices, rows, columns and transposes are all this. */
public record Gather(Indices indices, Shape shape) implements Selection {
    public static Node of(Node x, Indices indices, Shape shape) {
        if (x.isScalar()) {
            return x.broadcast(shape);
        }
        if (x.op() instanceof Broadcast || x.op() instanceof Reshape) {
            return of(x.input(0), indices, shape);
        }
        if (x.op() instanceof Gather inner) {
            return of(x.input(0), inner.indices.at(indices), shape);
        }
        if (indices.isConsecutive() && indices.count() == x.size()) {
            return x.reshape(shape);
        }
        if (x.op() == Concat.CONCAT && shape.isScalar()) {
            return Concat.element(x, indices.get(0));
        }
        return Node.of(new Gather(indices, shape), shape, List.of(x));
    }

    public static Node of(Node x, Indices indices) {
        return of(x, indices, Shape.vector(indices.count()));
    }

    /** The elements from an offset on, in this shape. */
    public static Node slice(Node x, int from, Shape shape) {
        return of(x, Indices.run(from, shape.size()), shape);
    }

    public static Node transpose(Node x) {
        int rows = x.shape().rows();
        int columns = x.shape().columns();
        return of(x, Indices.of(x.size(), i -> i % rows * columns + i / rows), Shape.matrix(columns, rows));
    }

    /** The matrix that has this vector as each of its rows. */
    public static Node repeatRows(Node row, int rows) {
        Shape shape = Shape.matrix(rows, row.size());
        return of(row, Indices.of(shape.size(), i -> i % row.size()), shape);
    }

    /** The matrix that has this vector as each of its columns. */
    public static Node repeatColumns(Node column, int columns) {
        Shape shape = Shape.matrix(column.size(), columns);
        return of(column, Indices.of(shape.size(), i -> i / columns), shape);
    }

    public static Node rows(Node matrix, Indices rows) {
        int width = matrix.shape().columns();
        Shape shape = Shape.matrix(rows.count(), width);
        return of(matrix, Indices.of(shape.size(), i -> rows.get(i / width) * width + i % width), shape);
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), indices, shape);
    }

    @Override
    public Runnable bind(Binding binding) {
        IntConsumer picks = bindPart(binding.input(0), binding.out());
        return () -> picks.accept(0);
    }

    /** Code that fills {@code part} with the result's elements from a given one on. */
    public IntConsumer bindPart(double[] x, double[] part) {
        int[] from = indices.array();
        if (indices.isConsecutive() && from.length > 8) {
            return start -> System.arraycopy(x, from[start], part, 0, part.length);
        }
        return start -> {
            for (int i = 0; i < part.length; i++) {
                part[i] = x[from[start + i]];
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return Scatter.of(adjoint, indices, node.input(0).shape());
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        if (indices.count() < node.input(0).size()) {
            return true;
        }
        BitSet used = new BitSet();
        Arrays.stream(indices.array()).forEach(used::set);
        return used.cardinality() < node.input(0).size();
    }

    @Override
    public int[][] reads(Node node, int input) {
        return new int[][] {indices.array()};
    }

    @Override
    public String symbol() {
        return shape.isScalar() ? "[" + indices.get(0) + "]" : "[...]";
    }
}
