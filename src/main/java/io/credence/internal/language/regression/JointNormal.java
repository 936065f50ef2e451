package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.sum;
import static io.credence.expr.Functions.vec;

import io.credence.distribution.Noise;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The distribution under which root·(x − mean) is standard normal, for an upper triangular root. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record JointNormal(double[] mean, double[][] root) {
    static final JointNormal EMPTY = new JointNormal(new double[0], new double[0][]);

    static JointNormal unpacked(int length, double[] numbers) {
        double[][] root = new double[length][];
        Arrays.setAll(root, i -> Arrays.copyOfRange(numbers, (i + 1) * length, (i + 2) * length));
        return new JointNormal(Arrays.copyOf(numbers, length), root);
    }

    double[] packed() {
        return Stream.concat(Stream.of(mean), Stream.of(root))
                .flatMapToDouble(DoubleStream::of)
                .toArray();
    }

    Real logDensity(Vec x) {
        double logDeterminant = IntStream.range(0, mean.length)
                .mapToDouble(i -> StrictMath.log(root[i][i]))
                .sum();
        return sum(normal(0, 1).logDensity(mat(root).dot(x.minus(vec(mean))))).plus(logDeterminant);
    }

    Vec draw(Noise noise) {
        return mat(inverse()).dot((Vec) noise.vector(mean.length).normal()).plus(vec(mean));
    }

    double[] sds() {
        return Stream.of(inverse())
                .mapToDouble(row -> Math.sqrt(Reductions.dot(row, row)))
                .toArray();
    }

    private double[][] inverse() {
        return Rows.transpose(Stream.of(Rows.identity(mean.length))
                .map(unit -> Orthogonalisation.solve(root, unit))
                .toArray(double[][]::new));
    }
}
