package io.credence.internal.problem.fold;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.numeric.kernel.RowReduction;
import io.credence.internal.problem.fold.LinearPredictor.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reduces the squares of a linear predictor to a few rows for each group, and a few more that all groups share. The
 * result is again a weighted sum of squares, so every later analysis applies to it unchanged.
 */
final class LeastSquares {
    private final WeightedSum sum;
    private final LinearPredictor predictor;
    private final int width;
    private final IntToDoubleFunction[] readers;
    private final double[] weights;
    private final double[] scratch;

    private LeastSquares(WeightedSum sum, LinearPredictor predictor) {
        this.sum = sum;
        this.predictor = predictor;
        this.width = predictor.width();
        this.readers = predictor.readers();
        this.weights = sum.weights().values();
        this.scratch = new double[width];
    }

    /** Sums with the same total; the sum itself where it is of another form, or would not shrink. */
    static List<WeightedSum> of(WeightedSum sum) {
        Range weights = sum.weights().range();
        if (sum.shape().size() < 2 || !sum.weights().isConstant() || !weights.isNonNegative() || !weights.isBounded()) {
            return List.of(sum);
        }
        Product product = Product.of(sum.body());
        for (Map.Entry<Node, Double> factor : product.exponents().entrySet()) {
            Node residual = factor.getKey();
            LinearPredictor predictor = factor.getValue() == 2 ? LinearPredictor.of(upToSign(residual)) : null;
            List<WeightedSum> reduced = predictor == null
                    ? null
                    : new LeastSquares(sum, predictor)
                            .reduce(product.where(base -> base != residual).node());
            if (reduced != null) {
                return reduced;
            }
        }
        return List.of(sum);
    }

    /** Written as predictor − outcome, no parameter needs negating. */
    private static Node upToSign(Node residual) {
        return residual.op() == Binary.SUBTRACT && residual.input(0).isConstant()
                ? residual.input(1).minus(residual.input(0))
                : residual;
    }

    /** {@code precision} multiplies each square, and may differ by group. */
    private @Nullable List<WeightedSum> reduce(Node precision) {
        int rows = sum.shape().size();
        if (predictor.grouped.isEmpty() && precision.isScalar()) {
            if (rows <= predictor.sharedWidth()) {
                return null;
            }
            RowReduction reduction = new RowReduction(width);
            for (int row = 0; row < rows; row++) {
                add(reduction, row);
            }
            return sharedRows(reduction.finish());
        }
        int rowsInGroup = precision.isScalar() ? predictor.grouped.size() : width;
        RowGroups groups = new RowGroups(rows, (rows - rows / 4) / rowsInGroup);
        List<Node> byGroup = new ArrayList<>(
                predictor.grouped.stream().map(Column::coefficient).toList());
        byGroup.add(precision);
        List<RowWise> parts = new ArrayList<>();
        for (Node node : byGroup) {
            RowWise part = RowWise.of(node);
            if (part == null || !part.refine(groups)) {
                return null;
            }
            parts.add(part);
        }
        Indices firstRows = groups.firstRows();
        return reduceGroups(
                groups.members(),
                rowsInGroup,
                parts.stream().map(part -> part.select(firstRows)).toList());
    }

    /** {@code byGroup} holds each grouped coefficient and then the precision, with one element for each group. */
    private List<WeightedSum> reduceGroups(int[][] members, int rowsInGroup, List<Node> byGroup) {
        double[][][] kept = new double[rowsInGroup][members.length][];
        double[][] keptWeights = new double[rowsInGroup][members.length];
        RowReduction group = new RowReduction(width);
        RowReduction pooled = new RowReduction(width - rowsInGroup);
        for (int g = 0; g < members.length; g++) {
            for (int row : members[g]) {
                add(group, row);
            }
            RowReduction reduced = group.finish();
            for (int r = 0; r < width; r++) {
                if (r < rowsInGroup) {
                    kept[r][g] = reduced.row(r).clone();
                    keptWeights[r][g] = reduced.weight(r);
                } else {
                    pooled.add(reduced.row(r), rowsInGroup, reduced.weight(r));
                }
            }
        }
        List<WeightedSum> sums = new ArrayList<>(rowsInGroup < width ? sharedRows(pooled.finish()) : List.of());
        int grouped = predictor.grouped.size();
        for (int r = 0; r < rowsInGroup; r++) {
            Node residual = sharedPart(kept[r], grouped, r < grouped + predictor.sharedWidth());
            for (int j = r; j < grouped; j++) {
                residual = (j == r ? byGroup.get(j) : byGroup.get(j).times(column(kept[r], j))).plus(residual);
            }
            sums.add(squares(residual.pow(2).times(byGroup.get(grouped)), keptWeights[r]));
        }
        return sums;
    }

    private void add(RowReduction reduction, int row) {
        for (int j = 0; j < width; j++) {
            scratch[j] = readers[j].applyAsDouble(row);
        }
        reduction.add(scratch, 0, weights[weights.length == 1 ? 0 : row]);
    }

    /** The rows that read shared parameters, and those that are left over and constant. */
    private List<WeightedSum> sharedRows(RowReduction reduced) {
        int shared = predictor.sharedWidth();
        return List.of(
                rowsBetween(reduced, 0, shared, true),
                rowsBetween(reduced, shared, shared + predictor.fixed.size(), false));
    }

    private WeightedSum rowsBetween(RowReduction reduced, int from, int to, boolean readParameters) {
        double[][] rows = IntStream.range(from, to).mapToObj(reduced::row).toArray(double[][]::new);
        return squares(
                sharedPart(rows, 0, readParameters).pow(2),
                IntStream.range(from, to).mapToDouble(reduced::weight).toArray());
    }

    /** The part of these rows' residuals from shared and fixed coefficients, whose columns start at {@code first}. */
    private Node sharedPart(double[][] rows, int first, boolean readParameters) {
        int shared = predictor.sharedWidth();
        Node part = Node.ZERO;
        for (int j = 0; j < predictor.fixed.size(); j++) {
            part = part.plus(column(rows, first + shared + j)
                    .times(predictor.fixed.get(j).coefficient()));
        }
        if (shared == 0 || !readParameters) {
            return part;
        }
        Node coefficients =
                Concat.of(predictor.shared.stream().map(Column::coefficient).toList());
        if (shared == 1) {
            return coefficients.reshape(Shape.SCALAR).times(column(rows, first)).plus(part);
        }
        double[] design = Arrays.stream(rows)
                .flatMapToDouble(row -> Arrays.stream(row, first, first + shared))
                .toArray();
        return MatrixProduct.of(Constant.of(Shape.matrix(rows.length, shared), design), coefficients)
                .plus(part);
    }

    private static Node column(double[][] rows, int index) {
        return compact(Arrays.stream(rows).mapToDouble(row -> row[index]).toArray());
    }

    private static Node compact(double[] values) {
        return values.length == 1 ? Constant.of(values[0]) : Constant.of(values);
    }

    private WeightedSum squares(Node body, double[] rowWeights) {
        Node rows = body.isScalar() && rowWeights.length != 1 ? body.broadcast(Shape.vector(rowWeights.length)) : body;
        return sum.over(rows, compact(rowWeights));
    }
}
