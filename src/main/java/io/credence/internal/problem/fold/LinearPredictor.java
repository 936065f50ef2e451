package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An array expression as Σ data column × coefficient, where a coefficient is shared by all rows or by a group. */
final class LinearPredictor {
    /**
     * @param data a column, the number 1, or a design matrix
     * @param rowWeights what each row of a design matrix is multiplied by
     */
    record Column(Node data, Node rowWeights, Node coefficient) {
        int width() {
            return coefficient.isScalar() || data.shape().rank() < 2 ? 1 : coefficient.size();
        }
    }

    private static final int MOST_COLUMNS = 2000;

    /** Columns whose coefficient differs by group. */
    final List<Column> grouped = new ArrayList<>();
    /**
     * Columns whose coefficient is a parameter that all rows share. The intercept comes first, and so centres the rest.
     */
    final List<Column> shared = new ArrayList<>();
    /** Columns whose coefficient is a constant, such as the outcome. */
    final List<Column> fixed = new ArrayList<>();

    private Node intercept = Node.ZERO;
    private int steps;

    private LinearPredictor() {}

    /** Null if the expression is not of this form. */
    static @Nullable LinearPredictor of(Node node) {
        LinearPredictor predictor = new LinearPredictor();
        if (node.shape().rank() != 1
                || node.depth() > Graphs.DEEPEST_RECURSION
                || !predictor.add(node, Node.ONE, Node.ONE)) {
            return null;
        }
        if (!predictor.intercept.is(0)) {
            (predictor.intercept.isConstant() ? predictor.fixed : predictor.shared)
                    .add(0, new Column(Node.ONE, Node.ONE, predictor.intercept));
        }
        return predictor;
    }

    /** Adds node · data · multiplier, where the multiplier is a scalar. */
    private boolean add(Node node, Node data, Node multiplier) {
        if (steps++ > MOST_COLUMNS) {
            return false;
        }
        if (node.isScalar()) {
            return addShared(data, multiplier.times(node));
        }
        if (node.isConstant()) {
            return addShared(Product.times(data, node, false), multiplier);
        }
        if (node.op() == Binary.ADD || node.op() == Binary.SUBTRACT) {
            return add(node.input(0), data, multiplier)
                    && add(node.input(1), data, node.op() == Binary.ADD ? multiplier : multiplier.neg());
        }
        if (RowWise.isDesignProduct(node)) {
            shared.add(new Column(node.input(0), data, node.input(1).times(multiplier)));
            return node.input(0).range().isBounded() && data.range().isBounded();
        }
        Product product = Product.of(node);
        Product rest = product.where(base -> !base.isScalar() && !base.isConstant());
        if (rest.exponents().size() < product.exponents().size() && !product.masked()) {
            Node columns =
                    product.where(base -> !base.isScalar() && base.isConstant()).node();
            return add(
                    rest.node(),
                    Product.times(data, columns, false),
                    multiplier.times(product.where(Node::isScalar).node()));
        }
        RowWise rows = RowWise.of(node);
        grouped.add(new Column(data, Node.ONE, node.times(multiplier)));
        return rows != null && rows.isByGroup() && data.range().isBounded();
    }

    private boolean addShared(Node data, Node coefficient) {
        if (data.isScalar()) {
            intercept = intercept.plus(coefficient.times(data));
        } else {
            (coefficient.isConstant() ? fixed : shared).add(new Column(data, Node.ONE, coefficient));
        }
        return data.range().isBounded();
    }

    int sharedWidth() {
        return shared.stream().mapToInt(Column::width).sum();
    }

    int width() {
        return grouped.size() + sharedWidth() + fixed.size();
    }

    /** Each column's datum in a row: grouped, then shared, then fixed. */
    IntToDoubleFunction[] readers() {
        List<IntToDoubleFunction> readers = new ArrayList<>();
        for (Column column :
                Stream.of(grouped, shared, fixed).flatMap(List::stream).toList()) {
            double[] data = column.data.values();
            double[] weights = column.rowWeights.values();
            int stride = column.data.isScalar() ? 0 : column.width();
            int weightStride = column.rowWeights.isScalar() ? 0 : 1;
            IntStream.range(0, column.width())
                    .forEach(j -> readers.add(row -> data[row * stride + j] * weights[row * weightStride]));
        }
        return readers.toArray(new IntToDoubleFunction[0]);
    }
}
