package io.credence.distribution;

import static io.credence.distribution.RowFamily.total;

import io.credence.expr.Expr;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import java.util.function.Function;

/** A first value, and independent steps from each value to the next. */
record RandomWalk(Checked start, Checked step, int length) implements RowFamily, Composite {
    RandomWalk {
        RowFamily.requireLength("randomWalk(start, step, n)", length);
        start.law().requireShape("The start of the walk", Shape.SCALAR);
        step.law().requireShape("The series of steps", Shape.vector(length - 1));
    }

    @Override
    public Support support() {
        return new Support(new Bounds(
                Bounds.REAL.lower(),
                Bounds.INFINITY,
                start.bounds().whole() && step.bounds().whole(),
                false));
    }

    @Override
    public boolean takesAllRowsAtOnce() {
        return step.law().shape().isScalar();
    }

    @Override
    public Expr logDensityByRow(Expr x) {
        return total(start.logDensity(Expr.of(Columns.slice(x.node(), 0, 1))))
                .plus(total(step.logDensity(Expr.of(Columns.differences(x.node())))));
    }

    @Override
    public Expr drawByRow(Noise noise) {
        Node first = start.law().draw(Columns.resized(noise.shape(), 1));
        Node steps = step.law().draw(Columns.resized(noise.shape(), length - 1));
        return Expr.of(CumulativeSum.FORWARD.of(Columns.join(first, steps)));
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
