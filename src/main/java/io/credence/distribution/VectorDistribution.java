package io.credence.distribution;

import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.distribution.ArrayCalculator;
import java.util.stream.IntStream;

/**
 * A family of distributions of one vector. A matrix of data or parameters holds one such vector in each row. To add a
 * family, implement the forms for one vector; implement those for rows as well if there will be thousands of rows.
 */
public interface VectorDistribution extends Family {
    /** The length of a value. */
    int length();

    /** The log density of one vector, with its normalising constant. */
    default Real logDensity(Vec x) {
        throw new NotDefinedException(this, "logDensity");
    }

    /** The log density of each row. */
    default Vec logDensity(Mat rows) {
        return Functions.vec(IntStream.range(0, rows.rows())
                .mapToObj(i -> logDensity(rows.row(i)))
                .toArray(Real[]::new));
    }

    /** One draw, as a function of fresh noise of this length. */
    default Vec draw(Noise noise) {
        throw new NotDefinedException(this, "draw");
    }

    /** A draw in each row, as a function of fresh noise in the shape of the result. */
    default Mat draw(Noise noise, int rows) {
        return Functions.mat(IntStream.range(0, rows)
                .mapToObj(i -> draw(noise.vector(length())))
                .toArray(Vec[]::new));
    }

    /** The log density at x, where the arguments are constants; −∞ outside the support. */
    default double logDensity(double[] x) {
        return new ArrayCalculator(this).logDensity(Functions.vec(x));
    }

    /** n independent draws, one in each row, the same for the same seed. */
    default double[][] sample(int n, long seed) {
        return new ArrayCalculator(this).sample(n, seed).toArray(double[][]::new);
    }
}
