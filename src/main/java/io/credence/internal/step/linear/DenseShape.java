package io.credence.internal.step.linear;

import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Reductions;

/** A full matrix, held once for each product so that all three run along rows. */
final class DenseShape implements Shape {
    private final double[][] columns;
    private final double[][] rows;
    private final double[][] inverseColumns;

    DenseShape(double[][] columns, double[][] inverseColumns) {
        this.columns = columns;
        this.rows = Rows.transpose(columns);
        this.inverseColumns = inverseColumns;
    }

    static DenseShape of(Shape shape, int dimension) {
        return new DenseShape(shape.columns(dimension), shape.whitenAll(Rows.identity(dimension)));
    }

    @Override
    public double scale(int coordinate) {
        return Math.sqrt(Reductions.dot(rows[coordinate], rows[coordinate]));
    }

    @Override
    public void colour(double[] white, double[] displacement) {
        Blocks.combine(columns, white, displacement);
    }

    @Override
    public void whiten(double[] displacement, double[] white) {
        Blocks.combine(inverseColumns, displacement, white);
    }

    @Override
    public void pullBack(double[] gradient, double[] white) {
        Blocks.combine(rows, gradient, white);
    }

    @Override
    public String toString() {
        return "dense";
    }
}
