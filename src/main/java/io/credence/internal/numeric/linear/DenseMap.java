package io.credence.internal.numeric.linear;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;

/** A full matrix, held once for each product so that all three run along rows. */
final class DenseMap implements LinearMap {
    private final double[][] columns;
    private final double[][] rows;
    private final double[][] inverseColumns;

    DenseMap(double[][] columns, double[][] inverseColumns) {
        this.columns = columns;
        this.rows = Rows.transpose(columns);
        this.inverseColumns = inverseColumns;
    }

    static DenseMap of(LinearMap shape, int dimension) {
        return new DenseMap(shape.columns(dimension), shape.whitenAll(Rows.identity(dimension)));
    }

    @Override
    public double[][][] parts() {
        return new double[][][] {columns, inverseColumns};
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
