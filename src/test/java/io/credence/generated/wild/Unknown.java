package io.credence.generated.wild;

import io.credence.expr.Real;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * A parameter that the exact answer integrates or sums over.
 *
 * @param index its place in a point
 * @param states how many whole numbers it takes, from 0; none if it is continuous
 * @param logPrior of its coordinate
 */
record Unknown(
        int index,
        String name,
        Real handle,
        Axis axis,
        int states,
        DoubleUnaryOperator logPrior,
        List<Landmark> landmarks) {
    /** Quadrature looks this many widths from a landmark before it follows the density alone. */
    private static final double REACH = 60;

    /** A stretch of the coordinate that the prior or the data point to. */
    record Landmark(double centre, double width) {}

    Unknown(int index, String name, Real handle, Axis axis, int states, DoubleUnaryOperator logPrior) {
        this(index, name, handle, axis, states, logPrior, new ArrayList<>());
    }

    boolean isDiscrete() {
        return states > 0;
    }

    Value value() {
        return new Value(handle, point -> axis.value(point[index]));
    }

    /** The value, or its log or logit, which tells apart values that round to a bound. */
    Value coordinate() {
        return new Value(axis.coordinate(handle), point -> point[index]);
    }

    Unknown near(double centre, double width) {
        landmarks.add(new Landmark(centre, width));
        return this;
    }

    /** Points ever further from each landmark, from this share of a width on. Symmetry would hide a kink. */
    double[] firstPoints(double nearest) {
        return landmarks.stream()
                .flatMapToDouble(mark -> DoubleStream.iterate(nearest, x -> x < REACH, x -> x * 1.7)
                        .flatMap(x ->
                                DoubleStream.of(mark.centre - x * mark.width, mark.centre + 1.37 * x * mark.width)))
                .toArray();
    }
}
