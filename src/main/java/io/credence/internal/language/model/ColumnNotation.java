package io.credence.internal.language.model;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.data.ArrayNames;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the data in an expression by the names of the columns that they came from. */
record ColumnNotation(ArrayNames names) implements Notation.Names {
    private static final int MOST_COLUMNS = 8;

    @Override
    public Optional<String> ofConstant(Node constant) {
        double[] values = constant.values();
        Shape shape = constant.shape();
        Optional<String> whole = names.find(values.length, i -> values[i]);
        if (shape.rank() < 2 || whole.isPresent()) {
            return whole;
        }
        List<Optional<String>> columns = IntStream.range(0, Math.min(MOST_COLUMNS, shape.columns()))
                .mapToObj(j -> names.find(shape.rows(), i -> values[i * shape.columns() + j]))
                .toList();
        if (columns.stream().allMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        String more = shape.columns() > MOST_COLUMNS ? ", and " + (shape.columns() - MOST_COLUMNS) + " more]" : "]";
        return Optional.of(
                columns.stream().map(name -> name.orElse("...")).collect(Collectors.joining(", ", "[", more)));
    }

    /** The elements, the rows or one column that a column of groups picks: {@code [shop]}, {@code [shop,1]}. */
    @Override
    public Optional<String> ofIndices(Node gather) {
        Indices picks = ((Gather) gather.op()).indices();
        Shape source = gather.input(0).shape();
        int width = source.columns();
        int perRow = gather.shape().columns();
        boolean wholeRows =
                perRow == width && IntStream.range(0, picks.count()).allMatch(i -> picks.get(i) % width == i % width);
        boolean oneColumn =
                perRow == 1 && Arrays.stream(picks.array()).allMatch(at -> at % width == picks.get(0) % width);
        if (!wholeRows && !oneColumn) {
            return Optional.empty();
        }
        return names.find(gather.shape().rows(), i -> Math.floorDiv(picks.get(i * perRow), width))
                .map(name -> "[" + name + (wholeRows ? "" : "," + picks.get(0) % width) + "]");
    }
}
