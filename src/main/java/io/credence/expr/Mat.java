package io.credence.expr;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A matrix, which may depend on parameters. Indices start at 0. */
public final class Mat extends Handle<Mat> implements Expr {
    Mat(Node node, @Nullable Levels rows, @Nullable Levels columns) {
        super(node, rows, columns);
    }

    /** The number of rows. */
    public int rows() {
        return node().shape().rows();
    }

    /** The number of columns. */
    public int columns() {
        return node().shape().columns();
    }

    /** One element. */
    public Real at(int row, int column) {
        return row(row).at(column);
    }

    /** One row. */
    public Vec row(int index) {
        int start = checked(rows(), index).get(0) * columns();
        return new Vec(Gather.slice(node(), start, Shape.vector(columns())), columnLevels);
    }

    /** The row of this group, in a matrix declared over {@link Levels}. */
    public Vec row(String label) {
        return row(code(rowLevels, label));
    }

    /** The row that a discrete parameter picks. */
    public Vec row(Real index) {
        requireIndexRange(index, rows());
        return selectRows(new Vec(nodeOf(index).reshape(Shape.vector(1)), null)).row(0);
    }

    /** One column. */
    public Vec column(int index) {
        int first = checked(columns(), index).get(0);
        return new Vec(Gather.of(node(), Indices.of(rows(), i -> first + i * columns())), rowLevels);
    }

    /** One row for each index. */
    public Mat selectRows(int[] indices) {
        return new Mat(Gather.rows(node(), checked(rows(), indices)), null, columnLevels);
    }

    /** One row for each row of a column of group names, matched by name. */
    public Mat selectRows(Levels column) {
        return selectRows(rowLevels == null ? column.codes() : column.codesIn(rowLevels));
    }

    /** One row for each index, where the indices may be discrete parameters. */
    public Mat selectRows(Vec indices) {
        Node index = nodeOf(indices);
        if (index.isConstant()) {
            double[] values = index.values();
            return selectRows(
                    Indices.checked(values.length, i -> values[i], rows(), this).array());
        }
        requireIndexRange(indices, rows());
        Node across = Constant.of(IntStream.range(0, columns()).asDoubleStream().toArray());
        Node offsets =
                Gather.repeatColumns(index.times(columns()), columns()).plus(Gather.repeatRows(across, index.size()));
        return new Mat(Lookup.of(node(), offsets), indices.rowLevels, columnLevels);
    }

    /** The transpose. */
    public Mat transpose() {
        return new Mat(Gather.transpose(node()), columnLevels, rowLevels);
    }

    /** The matrix product with a vector. */
    public Vec dot(Vec other) {
        Levels.requireAgreed(columnLevels, other.rowLevels);
        return new Vec(MatrixProduct.of(node(), nodeOf(other)), rowLevels);
    }

    /** The matrix product. */
    public Mat dot(Mat other) {
        Levels.requireAgreed(columnLevels, other.rowLevels);
        return new Mat(MatrixProduct.of(node(), nodeOf(other)), rowLevels, other.columnLevels);
    }

    @Override
    public Mat plus(Expr other) {
        return (Mat) Expr.super.plus(other);
    }

    @Override
    public Mat minus(Expr other) {
        return (Mat) Expr.super.minus(other);
    }

    @Override
    public Mat times(Expr other) {
        return (Mat) Expr.super.times(other);
    }

    @Override
    public Mat div(Expr other) {
        return (Mat) Expr.super.div(other);
    }

    @Override
    public Mat gt(Expr other) {
        return (Mat) Expr.super.gt(other);
    }

    @Override
    public Mat ge(Expr other) {
        return (Mat) Expr.super.ge(other);
    }

    @Override
    public Mat lt(Expr other) {
        return (Mat) Expr.super.lt(other);
    }

    @Override
    public Mat le(Expr other) {
        return (Mat) Expr.super.le(other);
    }

    @Override
    public Mat eq(Expr other) {
        return (Mat) Expr.super.eq(other);
    }
}
