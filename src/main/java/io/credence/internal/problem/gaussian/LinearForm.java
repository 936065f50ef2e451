package io.credence.internal.problem.gaussian;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Functions;
import io.credence.internal.graph.Broadcast;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Reshape;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.numeric.sparse.SparseRows;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Product;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An array that is linear in a block, as a sparse matrix times the block's elements. The matrix's values are an
 * expression of the other parameters.
 */
public record LinearForm(SparseRows pattern, Node values) {
    private static final int MOST_ENTRIES = 1 << 25;

    /** An operation with no rule of its own is probed with each element of its input, up to this many. */
    private static final int MOST_PROBES = 512;

    /** A matrix from the form's rows to the elements of some node. Entries may repeat. */
    private record Entries(int[] rows, int[] columns, Node values) {
        static Entries joined(List<Entries> parts) {
            return parts.size() == 1
                    ? parts.get(0)
                    : new Entries(
                            parts.stream()
                                    .flatMapToInt(part -> Arrays.stream(part.rows))
                                    .toArray(),
                            parts.stream()
                                    .flatMapToInt(part -> Arrays.stream(part.columns))
                                    .toArray(),
                            Concat.of(parts.stream().map(Entries::values).toList()));
        }

        Entries moved(IntUnaryOperator column) {
            return new Entries(rows, Arrays.stream(columns).map(column).toArray(), values);
        }

        Entries where(IntPredicate column) {
            return picked(IntStream.range(0, rows.length)
                    .filter(k -> column.test(columns[k]))
                    .toArray());
        }

        Entries picked(int[] kept) {
            return new Entries(
                    Arrays.stream(kept).map(k -> rows[k]).toArray(),
                    Arrays.stream(kept).map(k -> columns[k]).toArray(),
                    Gather.of(values, new Indices(kept)));
        }

        /** This times a matrix whose k-th entry is in the given column, and is the given one of the coefficients. */
        @Nullable
        Entries times(SparseRows other, IntUnaryOperator coefficient, Node coefficients) {
            long count = Arrays.stream(columns).mapToLong(other::length).sum();
            if (count > MOST_ENTRIES) {
                return null;
            }
            int[] own = new int[(int) count];
            int[] theirs = new int[own.length];
            for (int k = 0, next = 0; k < columns.length; k++) {
                for (int p = other.starts()[columns[k]]; p < other.starts()[columns[k] + 1]; p++, next++) {
                    own[next] = k;
                    theirs[next] = p;
                }
            }
            Entries repeated = picked(own);
            return new Entries(
                    repeated.rows,
                    Arrays.stream(theirs).map(p -> other.columns()[p]).toArray(),
                    repeated.values.times(
                            Gather.of(coefficients, Indices.of(own.length, k -> coefficient.applyAsInt(theirs[k])))));
        }

        /** With each row's entries together, in order, and those in one place added up. */
        LinearForm sorted(int rowCount, int columnCount) {
            int[] byColumn = SparseRows.grouping(columns, columnCount).columns();
            int[] byRow = SparseRows.grouping(
                            Arrays.stream(byColumn).map(k -> rows[k]).toArray(), rowCount)
                    .columns();
            int[] places = new int[rows.length];
            int[] starts = new int[rowCount + 1];
            IntStream.Builder distinct = IntStream.builder();
            int count = 0;
            for (int i = 0, before = -1; i < byRow.length; i++) {
                int k = byColumn[byRow[i]];
                if (before < 0 || rows[k] != rows[before] || columns[k] != columns[before]) {
                    distinct.add(columns[k]);
                    starts[rows[k] + 1]++;
                    count++;
                }
                places[k] = count - 1;
                before = k;
            }
            Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i] + starts[i - 1]);
            return new LinearForm(
                    new SparseRows(starts, distinct.build().toArray()),
                    Scatter.of(values, new Indices(places), Shape.vector(count)));
        }
    }

    /** Carries the matrix back from the array to the block, as a gradient would be. Null if it is too large. */
    public static @Nullable LinearForm of(Node linear, Block block) {
        List<Node> order = Graphs.order(List.of(linear));
        Set<Node> dependents = Graphs.dependents(order, block::contains);
        Map<Node, List<Entries>> pending = new IdentityHashMap<>();
        int[] identity = Indices.run(0, linear.size()).array();
        pending.put(linear, List.of(new Entries(identity, identity, Node.ONE.broadcast(Shape.vector(linear.size())))));
        for (int position = order.size() - 1; position >= 0; position--) {
            Node node = order.get(position);
            if (block.contains(node) || !pending.containsKey(node)) {
                continue;
            }
            Entries entries = total(pending.remove(node), linear.size(), node.size());
            for (int i = 0; i < node.inputs().size(); i++) {
                if (dependents.contains(node.input(i))) {
                    Entries share = pullBack(node, i, entries, dependents);
                    if (share == null) {
                        return null;
                    }
                    pending.computeIfAbsent(node.input(i), key -> new ArrayList<>())
                            .add(share);
                }
            }
        }
        List<Entries> parts = new ArrayList<>();
        int offset = 0;
        for (Node variable : block.variables()) {
            int first = offset;
            pending.getOrDefault(variable, List.of()).forEach(part -> parts.add(part.moved(column -> first + column)));
            offset += variable.size();
        }
        return Entries.joined(parts).sorted(linear.size(), block.size());
    }

    private static Entries total(List<Entries> shares, int rows, int columns) {
        if (shares.size() == 1) {
            return shares.get(0);
        }
        LinearForm sum = Entries.joined(shares).sorted(rows, columns);
        return new Entries(sum.pattern.rows(), sum.pattern.columns(), sum.values);
    }

    private static @Nullable Entries pullBack(Node node, int i, Entries entries, Set<Node> dependents) {
        Op op = node.op();
        Node input = node.input(i);
        if (op instanceof Pointwise pointwise) {
            Node slopes = Gather.of(Objects.requireNonNull(pointwise.slope(node, i)), new Indices(entries.columns));
            Entries scaled = new Entries(
                    entries.rows, entries.columns, Product.times(entries.values, slopes, op.mayIgnore(node, i)));
            return input.isScalar() ? scaled.moved(column -> 0) : scaled;
        }
        if (op instanceof Gather || op instanceof Reshape || op instanceof Broadcast || op == Concat.CONCAT) {
            int[] read = Objects.requireNonNull(op.reads(node, i))[0];
            return (op == Concat.CONCAT ? entries.where(column -> read[column] >= 0) : entries)
                    .moved(column -> read[column]);
        }
        if (op == Sum.SUM || op instanceof Scatter) {
            int[] targets = op instanceof Scatter scatter ? scatter.indices().array() : new int[input.size()];
            return entries.times(SparseRows.grouping(targets, node.size()), p -> 0, Node.ONE);
        }
        if (op == MatrixProduct.PRODUCT) {
            return throughProduct(entries, node.input(1 - i), input, node.size(), i == 0);
        }
        if (op instanceof TriangularSolve solve) {
            int n = node.input(0).shape().rows();
            Node inverse = solve.of(node.input(0), nodeOf(Functions.identity(n)));
            return throughProduct(entries, inverse, input, node.size(), true);
        }
        return input.size() > MOST_PROBES
                ? null
                : throughProduct(entries, probed(node, i, dependents), input, node.size(), true);
    }

    /** A matrix with a row for each element of an input: the node's value where only that element is 1. */
    private static Node probed(Node node, int i, Set<Node> dependents) {
        Node input = node.input(i);
        IntFunction<Node> at =
                element -> node.with(IntStream.range(0, node.inputs().size())
                        .mapToObj(k -> {
                            double[] unit = new double[node.input(k).size()];
                            Arrays.setAll(unit, e -> k == i && e == element ? 1 : 0);
                            boolean cleared = dependents.contains(node.input(k))
                                    || node.op().role(k) == Role.ADDEND;
                            return cleared ? Constant.of(node.input(k).shape(), unit) : node.input(k);
                        })
                        .toList());
        return Concat.of(IntStream.range(0, input.size()).mapToObj(at).toList())
                .reshape(Shape.matrix(input.size(), node.size()));
    }

    /** Through input·matrix, or matrix·input. The zeros of a matrix of data are left out if they are most of it. */
    private static @Nullable Entries throughProduct(
            Entries entries, Node matrix, Node input, int size, boolean inputIsLeft) {
        int inner = inputIsLeft || matrix.shape().rank() == 1
                ? matrix.shape().rows()
                : matrix.shape().columns();
        int width = (inputIsLeft ? matrix.size() : input.size()) / inner;
        if ((long) size * inner > MOST_ENTRIES) {
            return null;
        }
        IntUnaryOperator left = p -> p / inner / width * inner + p % inner;
        IntUnaryOperator right = p -> p % inner * width + p / inner % width;
        IntUnaryOperator ofMatrix = inputIsLeft ? right : left;
        double[] data = matrix.isConstant() ? matrix.values() : new double[0];
        boolean sparse = 2 * Arrays.stream(data).filter(value -> value == 0).count() > data.length;
        int[] kept = IntStream.range(0, size * inner)
                .filter(p -> !sparse || data[ofMatrix.applyAsInt(p)] != 0)
                .toArray();
        SparseRows local = new SparseRows(
                SparseRows.grouping(Arrays.stream(kept).map(p -> p / inner).toArray(), size)
                        .starts(),
                Arrays.stream(kept).map(inputIsLeft ? left : right).toArray());
        return entries.times(local, k -> ofMatrix.applyAsInt(kept[k]), matrix);
    }
}
