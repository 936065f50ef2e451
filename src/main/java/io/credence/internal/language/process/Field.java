package io.credence.internal.language.process;

import io.credence.data.Table;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.expr.Groups;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.numeric.memory.Heap;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A Gaussian process over the rows of one table: the fitted knots, and then any more that the rows read. */
public final class Field {
    /** In a prediction, this many new knots are conditioned on all others, if the fitted ones are few enough. */
    private static final int EXACTLY_PREDICTED = 128;

    private static final int FEW_KNOTS = 400;

    private final String name;
    private final Kernel kernel;
    private final double[][] points;
    private final Resolution resolution;
    private final Knots knots;
    private final DistinctPoints places;

    /**
     * @param points those of the rows, {@link Kernel#folded folded}
     * @param sides of the fitted points, along each axis
     * @param intervals of the first grid along a side; 0 for the default
     * @param lengths likely length scales
     */
    public Field(
            String name,
            Table data,
            Kernel kernel,
            double[][] points,
            double[] sides,
            int intervals,
            double[] lengths) {
        this.name = name;

        this.points = points;
        this.resolution = Resolution.unpacked(
                data.learnt(lesson(), table -> Resolution.first(kernel, points, sides, intervals, lengths)
                        .packed()));
        this.kernel = kernel.withNugget(resolution.nugget());
        Heap.requireMatrix(
                "The weights of " + name, points.length, resolution.grid().width(), "Use fewer rows");
        Knots fitted = Knots.unpacked(
                data.learnt(
                        "the knots of " + name,
                        table -> resolution.knots(kernel, points).packed()),
                kernel.dimension());
        double[][] all = new DistinctPoints(fitted.points())
                .reading(points, resolution.grid())
                .all();
        this.knots = fitted.extended(
                Knots.spreadOut(all, fitted.size(), resolution.remoteness(kernel)),
                0,
                resolution.neighbours(),
                resolution.remoteness(kernel));
        this.places = new DistinctPoints(knots.points());
    }

    /** Declares the values at the knots, and gives those in the rows. */
    public Vec declare(Model.Builder m, Real sd, Vec lengths) {
        List<String> labels =
                Stream.of(knots.points()).map(DistinctPoints::label).toList();
        return read(m.prior(name, new KnotValues(this, Groups.of(labels, new int[0]), sd, lengths)), points);
    }

    Vec read(Vec values, double[][] at) {
        int width = resolution.grid().width();
        int[] columns = new int[Math.multiplyExact(at.length, width)];
        double[] weights = new double[columns.length];
        for (int row = 0; row < at.length; row++) {
            Grid.Stencil stencil = resolution.grid().at(at[row]);
            for (int k = 0; k < width; k++) {
                columns[row * width + k] = places.number(stencil.knots()[k]);
                weights[row * width + k] = stencil.weights()[k];
            }
        }
        Shape shape = Shape.matrix(at.length, width);
        return width == 1 || at.length == 0
                ? values.at(columns)
                : Functions.rowSums((Mat) Nodes.exprOf(Gather.of(Nodes.nodeOf(values), new Indices(columns), shape)
                        .times(Constant.of(shape, weights))));
    }

    /** How the points after the known ones are drawn. Once for each draw, more neighbours are affordable. */
    SequentialSimulation continuation(double[][] all, int known) {
        Knots given = new Knots(Arrays.copyOf(all, known), new int[known][0]);
        int exact = known <= FEW_KNOTS ? known + EXACTLY_PREDICTED : 0;
        return new SequentialSimulation(
                kernel,
                given.extended(all, exact, resolution.neighbours() * 3 / 2, resolution.remoteness(kernel)),
                known);
    }

    /** The name under which its table holds its resolution. */
    String lesson() {
        return "the resolution of " + name;
    }

    String name() {
        return name;
    }

    Kernel kernel() {
        return kernel;
    }

    double[][] points() {
        return points;
    }

    Resolution resolution() {
        return resolution;
    }

    Knots knots() {
        return knots;
    }
}
