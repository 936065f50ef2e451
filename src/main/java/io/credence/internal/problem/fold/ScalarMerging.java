package io.credence.internal.problem.fold;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Lanes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Merges scalar terms of one shape, as a user's loop makes them, into one sum over rows. */
final class ScalarMerging {
    /** Fewer terms than this are quicker as scalars. */
    private static final int FEWEST_ROWS = 8;

    private ScalarMerging() {}

    /** Sums with the same total. */
    static List<WeightedSum> of(List<WeightedSum> sums) {
        List<WeightedSum> result = new ArrayList<>();
        List<WeightedSum> scalars = new ArrayList<>();
        for (WeightedSum sum : sums) {
            boolean mergeable = sum.shape().isScalar()
                    && sum.scale().isConstant()
                    && Double.isFinite(sum.scale().value());
            (mergeable ? scalars : result).add(sum);
        }
        Lanes lanes = new Lanes(scalars.stream().map(WeightedSum::body).toList());
        Map<List<Object>, List<WeightedSum>> alike = new LinkedHashMap<>();
        for (WeightedSum sum : scalars) {
            List<Object> key = List.of(
                    lanes.shapeOf(sum.body()),
                    sum.scale().value() < 0 && !sum.body().isConstant(),
                    sum.masked());
            alike.computeIfAbsent(key, unused -> new ArrayList<>()).add(sum);
        }
        alike.values().forEach(group -> result.addAll(merge(group, lanes)));
        return result;
    }

    private static List<WeightedSum> merge(List<WeightedSum> group, Lanes lanes) {
        Node first = group.get(0).body();
        boolean collapses = first.isConstant() || group.stream().allMatch(sum -> sum.body() == first);
        if (group.size() < (collapses ? 2 : FEWEST_ROWS)) {
            return group;
        }
        double common = group.get(0).scale().value();
        Node weights = Constant.of(
                group.stream().mapToDouble(sum -> sum.scale().value() / common).toArray());
        Node rows = lanes.rows(group.stream().map(WeightedSum::body).toList());
        return Expansion.of(new WeightedSum(
                Constant.of(common),
                weights.is(1) ? Node.ONE : weights,
                rows,
                weights.shape(),
                group.get(0).masked()));
    }
}
