package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.numeric.sparse.Rotations;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.numeric.sparse.SparseRows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Σ weights·(A·x + offsets)², where A has these values in the matrix's places. */
record SquaredRows(SparseRows matrix, Node values, Node offsets, Node weights) {

    static SquaredRows stacked(List<SquaredRows> parts) {
        IntStream.Builder starts = IntStream.builder().add(0);
        int entries = 0;
        for (SquaredRows part : parts) {
            int before = entries;
            Arrays.stream(part.matrix.starts()).skip(1).forEach(start -> starts.add(before + start));
            entries += part.matrix.columns().length;
        }
        int[] columns = parts.stream()
                .flatMapToInt(part -> Arrays.stream(part.matrix.columns()))
                .toArray();
        return new SquaredRows(
                new SparseRows(starts.build().toArray(), columns),
                Concat.of(parts.stream().map(SquaredRows::values).toList()),
                Concat.of(parts.stream().map(SquaredRows::offsets).toList()),
                Concat.of(parts.stream().map(SquaredRows::weights).toList()));
    }

    SquaredRows times(Node scale) {
        return new SquaredRows(matrix, values, offsets, scale.weigh(weights).broadcast(offsets.shape()));
    }

    /** The same sum. Many rows of data become one for each column of their factor, and one for what is left over. */
    SquaredRows reduced(SparsePattern pattern) {
        int size = pattern.size();
        boolean ofData = values.isConstant() && offsets.isConstant() && weights.isConstant();
        if (!ofData || matrix.count() < 4 * size || !weights.range().isNonNegative()) {
            return this;
        }
        SparseFactor factor = new SparseFactor(pattern);
        double[] solved = new double[size];
        double least = new Rotations(pattern, matrix)
                .factorise(values.values(), offsets.values(), weights.values(), factor, solved);
        IntStream.range(0, size).forEach(j -> factor.lower()[pattern.start(j)] = 1);
        return new SquaredRows(
                new SparseRows(
                        IntStream.rangeClosed(0, size + 1)
                                .map(j -> pattern.start(Math.min(j, size)))
                                .toArray(),
                        IntStream.range(0, pattern.entries())
                                .map(p -> pattern.element(pattern.row(p)))
                                .toArray()),
                Constant.of(factor.lower()),
                Constant.of(IntStream.rangeClosed(0, size)
                        .mapToDouble(j -> j < size ? -solved[j] : 1)
                        .toArray()),
                Constant.of(IntStream.rangeClosed(0, size)
                        .mapToDouble(j -> j < size ? 1 / factor.inversePivots()[j] : least)
                        .toArray()));
    }
}
