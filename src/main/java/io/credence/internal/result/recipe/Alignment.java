package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.groupsOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.expr.Groups;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Where each element of a parameter lies among the fitted one's: by its labels, or else as its positions say. */
record Alignment(Axis rows, Axis columns, int fittedColumns) {
    /** In place of an index that the fit does not have. */
    static final int NEW = -1;

    /**
     * The rows or the columns.
     *
     * @param unchanged how many at the start are the fitted ones in their places. It spares a search among many groups.
     * @param alongRows whether these belong to the rows of the table
     */
    record Axis(int length, int unchanged, boolean alongRows, IntUnaryOperator beyond) {
        int sourceOf(int index) {
            return index < unchanged ? index : beyond.applyAsInt(index);
        }

        int[] fresh() {
            return IntStream.range(unchanged, length)
                    .filter(index -> sourceOf(index) == NEW)
                    .toArray();
        }
    }

    /** Of a parameter of a model. Throws if its shape does not follow from the fitted one's. */
    static Alignment of(Declarations model, Prior prior, Expr fitted, Positions positions) {
        Shape was = nodeOf(fitted).shape();
        if (was.rank() != prior.node().shape().rank()) {
            throw misfit(prior, was);
        }
        Axis rows = model.fillsGaps(prior) ? ofGaps(prior, fitted, positions) : axis(prior, fitted, 0, positions);
        return new Alignment(rows, axis(prior, fitted, 1, positions), was.columns());
    }

    /** Of a parameter that has nothing of the fit's. */
    static Alignment allNew(Prior prior) {
        Shape shape = prior.node().shape();
        return new Alignment(
                new Axis(shape.rows(), 0, true, index -> NEW), new Axis(shape.columns(), 0, false, index -> NEW), 0);
    }

    /** The labels of imputed values are the numbers of their rows. */
    private static Axis ofGaps(Prior prior, Expr fitted, Positions positions) {
        List<String> rows = Objects.requireNonNull(groupsOf(prior.value(), 0)).labels();
        Levels known = groupsOf(fitted, 0);
        return new Axis(rows.size(), 0, true, index -> {
            int source = positions.sourceOf(Integer.parseInt(rows.get(index)));
            return source == NEW || known == null ? NEW : Groups.indexOf(known, Integer.toString(source));
        });
    }

    private static Axis axis(Prior prior, Expr fitted, int axis, Positions positions) {
        Shape was = nodeOf(fitted).shape();
        int before = length(was, axis);
        int now = length(prior.node().shape(), axis);
        Levels known = groupsOf(fitted, axis);
        Levels wanted = groupsOf(prior.value(), axis);
        if (known != null && wanted != null) {
            List<String> labels = wanted.labels();
            boolean follows = labels == known.labels()
                    || (now >= before && labels.subList(0, before).equals(known.labels()));
            return new Axis(now, follows ? before : 0, false, index -> Groups.indexOf(known, labels.get(index)));
        }
        if (known == wanted && axis < was.rank() && positions.runAlong(prior.name(), axis, before, now)) {
            return new Axis(now, 0, true, row -> positions.sourceOf(row) < before ? positions.sourceOf(row) : NEW);
        }
        if (known != wanted || before != now) {
            throw misfit(prior, was);
        }
        return new Axis(now, now, false, index -> NEW);
    }

    static int length(Shape shape, int axis) {
        return axis == 0 ? shape.rows() : shape.columns();
    }

    private static IllegalArgumentException misfit(Prior prior, Shape was) {
        return new IllegalArgumentException(prior.name() + " was " + was + " in the fit, but is "
                + prior.node().shape() + " here, and a position is no label. Declare it over data.levels, or take its"
                + " size from data.learnt.");
    }

    int sourceOf(int offset) {
        int row = rows.sourceOf(offset / columns.length);
        int column = columns.sourceOf(offset % columns.length);
        return row == NEW || column == NEW ? NEW : row * fittedColumns + column;
    }

    boolean alongRows() {
        return rows.alongRows || columns.alongRows;
    }
}
