package io.credence.internal.abc.network;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * A network's log density as a graph, on a batch of examples: each matrix has a column for each. The targets are
 * shifted, scaled and sheared by one map that all parts share, so that noise of a fixed shape is learnt only once. Each
 * part then has a small map of its own to standard normal values.
 */
final class NetworkGraph {
    /**
     * Some weights, which start as normal noise.
     *
     * @param decays whether training draws them toward 0
     */
    record Block(Node node, double spread, boolean decays) {}

    /** Weights are multiplied by a pace, which sets how fast they learn. What no input changes is quickest. */
    private static final double CONSTANT_PACE = 4;

    private static final double PACE_OF_PARTS = 0.3;
    private static final double LARGEST_LOG_SCALE = 8;

    final Node inputs;
    final Node targets;
    final List<Block> weights = new ArrayList<>();

    /** A row for each part. */
    final Node logShares;

    /** Linear in the targets, and standard normal within a part: row {@code j * parts + k} is output j in part k. */
    final Node residuals;

    final Node logDensity;

    private final int batch;
    private final Node features;

    NetworkGraph(Architecture sizes, int batch) {
        int outputs = sizes.outputs();
        int parts = sizes.parts();
        this.batch = batch;
        this.inputs = Variable.placeholder("inputs", Shape.matrix(sizes.inputs(), batch));
        this.targets = Variable.placeholder("targets", Shape.matrix(outputs, batch));
        Node hidden = inputs;
        for (int layer = 0; layer < sizes.depth(); layer++) {
            int from = hidden.shape().rows();
            Node sums = product(
                    weights(sizes.width(), from + 1, Math.sqrt(2.0 / (from + 1)), true), stack(hidden, ones(1)));
            hidden = sums.times(Unary.INV_LOGIT.of(sums));
        }
        this.features = stack(hidden, ones(1));

        Node shift = head(outputs, 1, 0).plus(product(weights(outputs, sizes.inputs(), 0, false), inputs));
        if (parts == 0) {
            this.logDensity =
                    Unary.SOFTPLUS.of(shift.times(targets).neg()).neg().reshape(Shape.vector(batch));
            this.logShares = Node.ZERO;
            this.residuals = Node.ZERO;
            return;
        }
        Node logScale = bounded(head(outputs, 1, 0));
        Node scaled = targets.minus(shift).times(logScale.exp());
        Node shared = sheared(scaled, 1, sizes.sharedLags(), 1).plus(product(triangle(outputs), scaled));

        if (sizes.isSeparate()) {
            this.logDensity = separateMixtures(shared, parts)
                    .plus(columnSums(logScale).reshape(Shape.vector(batch)))
                    .plus(-outputs * Network.LOG_ROOT_TWO_PI);
            this.logShares = Node.ZERO;
            this.residuals = Node.ZERO;
            return;
        }
        Node logScales = bounded(head(outputs * parts, PACE_OF_PARTS, 0.2));
        Node own = Gather.rows(shared, Indices.of(outputs * parts, row -> row / parts))
                .minus(head(outputs * parts, PACE_OF_PARTS, 0.5 / Math.sqrt(outputs)))
                .times(logScales.exp());
        this.residuals = sheared(own, parts, sizes.lagsOfParts(), PACE_OF_PARTS);
        this.logShares = Gather.transpose(RowMaximum.logSoftmax(Gather.transpose(head(parts, PACE_OF_PARTS, 0))));

        Node byOutput = logScales.minus(Unary.SQUARE.of(residuals).times(0.5));
        Node byPart = logShares.plus(columnSums(byOutput.reshape(Shape.matrix(outputs, parts * batch)))
                .reshape(logShares.shape()));
        this.logDensity = RowMaximum.logSumExp(Gather.transpose(byPart))
                .plus(columnSums(logScale).reshape(Shape.vector(batch)))
                .plus(-outputs * Network.LOG_ROOT_TWO_PI);
    }

    List<Node> variables() {
        return weights.stream().map(Block::node).toList();
    }

    int size() {
        return variables().stream().mapToInt(Node::size).sum();
    }

    /** An array for each variable: the inputs, the targets, and then the weights. */
    Point point() {
        return new Point(
                Stream.concat(Stream.of(inputs, targets), variables().stream()).toList(), Rng.of(0));
    }

    JoinedArrays weightsIn(Point point) {
        return new JoinedArrays(variables().stream().map(point::array).toArray(double[][]::new));
    }

    /** Writes an example into its column of the inputs and the targets. */
    void place(double[] example, int column, double[] given, double[] wanted) {
        int count = given.length / batch;
        for (int j = 0; j < count; j++) {
            given[j * batch + column] = example[j];
        }
        for (int j = count; j < example.length; j++) {
            wanted[(j - count) * batch + column] = example[j];
        }
    }

    /** The sum over the rows of the log of a mixture for each, but for the normal's constant. */
    private Node separateMixtures(Node values, int parts) {
        int outputs = values.shape().rows();
        int rows = outputs * parts;
        Node logScales = bounded(constant(rows, 1, 0.2).plus(1));
        Node logShares = RowMaximum.logSoftmax(constant(outputs, parts, 0)).reshape(Shape.matrix(rows, 1));
        Node own = Gather.rows(values, Indices.of(rows, row -> row / parts))
                .minus(product(constant(rows, 1, 1), ones(1)))
                .times(product(logScales.exp(), ones(1)));
        Node byPart = product(logShares.plus(logScales), ones(1))
                .minus(Unary.SQUARE.of(own).times(0.5));
        Node byOutput = RowMaximum.logSumExp(Gather.transpose(byPart).reshape(Shape.matrix(batch * outputs, parts)));
        return columnSums(Gather.transpose(byOutput.reshape(Shape.matrix(batch, outputs))))
                .reshape(Shape.vector(batch));
    }

    private Node constant(int rows, int columns, double spread) {
        return weights(rows, columns, spread / CONSTANT_PACE, false).times(CONSTANT_PACE);
    }

    /** Values that start out the same for all inputs, with this spread. */
    private Node head(int rows, double pace, double spread) {
        Node constant = constant(rows, 1, spread);
        return product(weights(rows, features.shape().rows(), 0, true).times(pace), features)
                .plus(product(constant, ones(1)));
    }

    /** Adds to each row a multiple of some earlier ones, which lie {@code stride} apart. Volumes stay as they are. */
    private Node sheared(Node values, int stride, int lags, double pace) {
        int rows = values.shape().rows();
        List<int[]> pairs = new ArrayList<>();
        for (int to = 0; to < rows; to++) {
            for (int lag = 1; lag <= Math.min(lags, to / stride); lag++) {
                pairs.add(new int[] {to - lag * stride, to});
            }
        }
        if (pairs.isEmpty()) {
            return values;
        }
        Node earlier = product(indicator(pairs.size(), rows, (pair, row) -> pairs.get(pair)[0] == row), values);
        Indices places = Indices.of(earlier.size(), i -> pairs.get(i / batch)[1] * batch + i % batch);
        return values.plus(Scatter.of(earlier.times(head(pairs.size(), pace, 0)), places, values.shape()));
    }

    private Node triangle(int size) {
        return weights(size, size, 0, true).times(indicator(size, size, (row, column) -> column < row));
    }

    private Node weights(int rows, int columns, double spread, boolean decays) {
        Node node = Variable.placeholder("weights", Shape.matrix(rows, columns));
        weights.add(new Block(node, spread, decays));
        return node;
    }

    private Node ones(int rows) {
        return indicator(rows, batch, (row, column) -> true);
    }

    private Node stack(Node above, Node below) {
        return Concat.of(List.of(above, below))
                .reshape(Shape.matrix(above.shape().rows() + below.shape().rows(), batch));
    }

    private static Node columnSums(Node matrix) {
        return product(indicator(1, matrix.shape().rows(), (row, column) -> true), matrix);
    }

    private static Node bounded(Node logScale) {
        return Unary.TANH.of(logScale.times(1 / LARGEST_LOG_SCALE)).times(LARGEST_LOG_SCALE);
    }

    private static Node product(Node left, Node right) {
        return MatrixProduct.of(left, right);
    }

    private static Node indicator(int rows, int columns, BiPredicate<Integer, Integer> isOne) {
        double[] values = new double[rows * columns];
        Arrays.setAll(values, i -> isOne.test(i / columns, i % columns) ? 1 : 0);
        return Constant.of(Shape.matrix(rows, columns), values);
    }
}
