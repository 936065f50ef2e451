package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.*;
import static io.credence.internal.language.distribution.RowFamily.total;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.sequence.LinearRecurrence;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Values at evenly spaced times: a first, and then xₜ = persistence·xₜ₋₁ + driftₜ + sd·noise.
 *
 * @param unit what a step is called
 * @param origin the place of the first value. A walk runs back from there to any earlier times.
 * @param drift a number, or an array like the values
 */
record GaussianSeries(
        Levels labels, String unit, int origin, Real start, Real startSd, Real persistence, Expr drift, Real sd)
        implements RowFamily, Composite, Extensible {
    @Override
    public int length() {
        return labels.size();
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.real("start", start),
                Argument.positive("startSd", startSd),
                Argument.real("persistence", persistence),
                drift instanceof Real ? Argument.real("drift", drift) : Argument.vector("drift", drift, Support.real()),
                Argument.positive("sd", sd));
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        Node values = nodeOf(x);
        Node carried = nodeOf(persistence).times(Columns.slice(values, 0, length() - 1));
        Node steps = Columns.slice(values, 1, length()).minus(carried).minus(drift(1, length()));
        return total(normal(start, startSd).logDensity(exprOf(Columns.slice(values, origin, origin + 1))))
                .plus(total(normal(0, sd).logDensity(exprOf(steps))));
    }

    private Node drift(int from, int to) {
        return drift instanceof Real ? nodeOf(drift) : Columns.slice(nodeOf(drift), from, to);
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Shape shape = Noises.shapeOf(noise);
        Node first = shocks(startSd, shape, 1).plus(nodeOf(start));
        Node rest = onward(first, shocks(sd, shape, length() - origin - 1).plus(drift(origin + 1, length())));
        return exprOf(origin == 0 ? rest : Columns.join(before(first, origin), rest));
    }

    private static Node shocks(Real sd, Shape shape, int columns) {
        return nodeOf(Noises.of(Columns.resized(shape, columns)).normal().times(sd));
    }

    /** The first value of each row, and those that these steps lead to. */
    private Node onward(Node first, Node steps) {
        Node addends = Columns.join(first, steps);
        if (addends.shape().rank() == 1 || nodeOf(persistence).is(1)) {
            return LinearRecurrence.FORWARD.of(nodeOf(persistence), addends);
        }
        int width = Columns.count(addends);
        Node withinRows = Constant.of(IntStream.range(1, addends.size())
                .mapToDouble(i -> i % width == 0 ? 0 : 1)
                .toArray());
        return LinearRecurrence.FORWARD
                .of(withinRows.times(nodeOf(persistence)), addends.reshape(Shape.vector(addends.size())))
                .reshape(addends.shape());
    }

    /** The series' earliest values, which lead up to these. */
    private Node before(Node next, int count) {
        Node steps = shocks(sd, next.shape(), count).minus(reversed(drift(1, count + 1)));
        return reversed(Columns.slice(onward(next, steps), 1, count + 1));
    }

    /** It goes on from its last known value, and back from its first by the same law. */
    @Override
    public Expr drawGiven(List<String> known, Expr values, List<String> wanted, Noise noise) {
        Node fitted = nodeOf(values);
        int earlier = labels.code(known.get(0));
        int later = wanted.size() - earlier;
        List<Node> sides = new ArrayList<>();
        if (earlier > 0) {
            sides.add(before(Columns.slice(fitted, 0, 1), earlier));
        }
        if (later > 0) {
            Node steps = shocks(sd, fitted.shape(), later).plus(drift(length() - later, length()));
            sides.add(
                    Columns.slice(onward(Columns.slice(fitted, known.size() - 1, known.size()), steps), 1, later + 1));
        }
        return exprOf(sides.stream().reduce(Columns::join).orElseThrow());
    }

    private static Node reversed(Node x) {
        int width = Columns.count(x);
        return x.isScalar() ? x : Gather.of(x, Indices.of(x.size(), i -> i + width - 1 - 2 * (i % width)), x.shape());
    }

    @Override
    public String written(Function<Argument, String> argument) {
        List<String> parts = arguments().stream().map(argument).toList();
        String mean = nodeOf(persistence).is(1) ? "the last" : parts.get(2) + " * the last";
        return "normal(" + parts.get(0) + ", " + parts.get(1) + "), and each " + unit + " normal(" + mean
                + (nodeOf(drift).is(0) ? "" : " + " + parts.get(3)) + ", " + parts.get(4) + ")";
    }
}
