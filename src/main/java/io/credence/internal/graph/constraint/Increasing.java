package io.credence.internal.graph.constraint;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Increasing vectors whose elements lie between bounds. The free values are the logs of the gaps, counted from
 * whichever bounds there are. Bounds that differ by element are only tested, not built into the map.
 */
public record Increasing(Bounds bounds) implements Constraint {
    @Override
    public List<Condition> conditions(Node x) {
        List<Condition> conditions = new ArrayList<>(new ByColumn(bounds).conditions(x));
        int n = Columns.count(x);
        Node before = Concat.of(List.of(Bounds.INFINITY.neg(), x));
        Node previous = Gather.of(before, Indices.of(x.size(), i -> i % n == 0 ? 0 : i), x.shape());
        conditions.add(new Condition(
                Binary.AT_LEAST.of(x, previous),
                x,
                "",
                offset -> "increasing numbers, and the one before is " + Notation.of(previous.values()[offset])));
        return conditions;
    }

    @Override
    public Range range() {
        return bounds.range();
    }

    @Override
    public Constraint rewritten(UnaryOperator<Node> rewrite) {
        return new Increasing(bounds.rewritten(rewrite));
    }

    @Override
    public boolean hasMovingBounds() {
        return bounds.hasMovingBounds()
                || !bounds.lower().isScalar()
                || !bounds.upper().isScalar();
    }

    /** The bounds that all elements share. */
    private Bounds common() {
        return new Bounds(
                bounds.lower().isScalar() ? bounds.lower() : Constant.of(range().lower()),
                bounds.upper().isScalar() ? bounds.upper() : Constant.of(range().upper()),
                false,
                false);
    }

    @Override
    public Transformed constrain(Node free, Shape shape) {
        Bounds common = common();
        int n = Columns.count(free);
        if (common.hasLower() && common.hasUpper()) {
            Transformed gaps = Simplex.SIMPLEX.constrain(free, Columns.resized(shape, n + 1));
            Node width = common.upper().minus(common.lower());
            Node shares = CumulativeSum.FORWARD.of(Columns.slice(gaps.value(), 0, n));
            return new Transformed(
                    shares.times(width).plus(common.lower()),
                    gaps.logJacobian().sum().plus(width.log().times(shape.size())));
        }
        if (common.hasLower()) {
            return new Transformed(CumulativeSum.FORWARD.of(free.exp()).plus(common.lower()), free);
        }
        if (common.hasUpper()) {
            return new Transformed(common.upper().minus(CumulativeSum.BACKWARD.of(free.exp())), free);
        }
        Node logGaps = Columns.slice(free, 1, n);
        return new Transformed(
                CumulativeSum.FORWARD.of(Columns.join(Columns.slice(free, 0, 1), logGaps.exp())), logGaps);
    }

    @Override
    public Node unconstrain(Node value) {
        Bounds common = common();
        int n = Columns.count(value);
        Node first = Columns.slice(value, 0, 1);
        Node logGaps = Columns.differences(value).log();
        Node logLastGap = common.upper().minus(Columns.slice(value, n - 1, n)).log();
        if (!common.hasLower()) {
            return common.hasUpper() ? Columns.join(logGaps, logLastGap) : Columns.join(first, logGaps);
        }
        Node fromLower = Columns.join(first.minus(common.lower()).log(), logGaps);
        return common.hasUpper()
                ? fromLower.minus(Gather.of(logLastGap, Indices.of(value.size(), i -> i / n), value.shape()))
                : fromLower;
    }
}
