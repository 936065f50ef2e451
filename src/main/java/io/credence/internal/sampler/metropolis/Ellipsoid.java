package io.credence.internal.sampler.metropolis;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Where some of a density's mass lies: about a centre, with the covariance A·Aᵀ of a shape A. */
public final class Ellipsoid {
    private final double[] centre;
    private final LinearMap shape;
    private final double logDeterminant;

    public Ellipsoid(double[] centre, LinearMap shape, double logDeterminant) {
        this.centre = centre;
        this.shape = shape;
        this.logDeterminant = logDeterminant;
    }

    public static Ellipsoid alongAxes(double[] centre, double[] sds) {
        return new Ellipsoid(
                centre,
                LinearMap.diagonal(sds),
                Arrays.stream(sds).map(Math::log).sum());
    }

    /** The shape is made triangular, so that a map between two ellipsoids that are alike turns nothing. */
    public static Ellipsoid of(double[] centre, LinearMap shape) {
        return spannedBy(centre, shape.columns(centre.length));
    }

    /** Its covariance is the sum of these vectors' outer products. There must be at least as many as axes. */
    public static Ellipsoid spannedBy(double[] centre, double[][] vectors) {
        double[][] columns = Rows.triangular(vectors);
        double logDeterminant = IntStream.range(0, centre.length)
                .mapToDouble(i -> Math.log(columns[i][i]))
                .sum();
        return new Ellipsoid(centre, LinearMap.lowerTriangular(columns), logDeterminant);
    }

    public double[] centre() {
        return centre;
    }

    public LinearMap shape() {
        return shape;
    }

    public double logDeterminant() {
        return logDeterminant;
    }
}
