package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.distribution.RowFamily.total;
import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.distribution.RowFamily;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A first value, and independent steps from each value to the next. */
public record RandomWalk(Checked start, Checked step, int length) implements RowFamily, Composite, Extensible {
    public RandomWalk {
        RowFamily.requireLength("randomWalk(start, step, n)", length);
        start.law().requireShape("The start of the walk", Shape.SCALAR);
        step.law().requireShape("The series of steps", Shape.vector(length - 1));
    }

    @Override
    public Support support() {
        return supportOf(start.bounds().whole() && step.bounds().whole() ? Bounds.WHOLE : Bounds.REAL);
    }

    @Override
    public boolean takesAllRowsAtOnce() {
        return step.law().shape().isScalar();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return total(start.logDensity(exprOf(Columns.slice(nodeOf(x), 0, 1))))
                .plus(total(step.logDensity(exprOf(Columns.differences(nodeOf(x))))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Node first = start.law().draw(Columns.resized(Noises.shapeOf(noise), 1));
        Node steps = step.law().draw(Columns.resized(Noises.shapeOf(noise), length - 1));
        return exprOf(CumulativeSum.FORWARD.of(Columns.join(first, steps)));
    }

    @Override
    public @Nullable Levels labels() {
        return null;
    }

    /** The walk goes on from its last known value. */
    @Override
    public Expr drawGiven(List<String> known, Expr values, List<String> wanted, Noise noise) {
        Node steps = step.law().draw(Columns.resized(Noises.shapeOf(noise), length - 1));
        Node last = Columns.slice(nodeOf(values), known.size() - 1, known.size());
        Node onward = CumulativeSum.FORWARD.of(Columns.join(last, Columns.slice(steps, known.size() - 1, length - 1)));
        return exprOf(Columns.slice(onward, 1, wanted.size() + 1));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "randomWalk(" + start.law().written(argument) + ", " + step.law().written(argument) + ", " + length
                + ")";
    }

    @Override
    public boolean hasAtomsInElements() {
        return Parts.of("randomWalk", start, step).haveAtoms();
    }
}
