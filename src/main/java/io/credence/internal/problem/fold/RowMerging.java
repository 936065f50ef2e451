package io.credence.internal.problem.fold;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.stream.IntStream;

/** Computes each distinct row of a sum once, with the weights of all its copies, and leaves out rows of weight 0. */
final class RowMerging {
    private RowMerging() {}

    static WeightedSum of(WeightedSum sum) {
        int rows = sum.shape().size();
        RowWise body = rows > 1 && sum.weights().isConstant() ? RowWise.of(sum.body()) : null;
        if (body == null) {
            return sum;
        }
        RowGroups groups = new RowGroups(rows, rows - rows / 4 - 1);
        boolean merges = body.refine(groups);
        // Mere arithmetic is often shared with another term, and would be done again on the chosen rows.
        if (!merges && (sum.weights().isScalar() || sum.weights().range().lower() > 0 || body.isArithmetic())) {
            return sum;
        }
        Node weights =
                merges ? Scatter.of(sum.allWeights(), groups.codes(), Shape.vector(groups.count())) : sum.weights();
        double[] values = weights.values();
        Indices used = new Indices(
                IntStream.range(0, values.length).filter(i -> values[i] != 0).toArray());
        return sum.over(body.select(merges ? groups.firstRows().at(used) : used), Gather.of(weights, used));
    }
}
