package io.credence.internal.abc.reduction;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The mean square of weighted features about their least-squares fit. Its cube root is taken, which is all but normal
 * (Wilson and Hilferty 1931), as a synthetic likelihood needs.
 *
 * @param basis orthonormal columns, on the scale of the weighted features
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Residuals(int[] indices, double[] offsets, double[] scales, double[][] basis) {
    /** Whether the sum is Σ wᵢ·(xᵢ + cᵢ)² but for a constant, with weights of one sign. */
    static boolean fits(Combination sum, DataFunctions features) {
        Combination squares = squares(sum, features);
        return Arrays.stream(squares.weights()).map(Math::signum).distinct().count() == 1
                && Arrays.stream(sum.indices()).allMatch(i -> features.rootOf(i) >= 0 || squares.weightOf(i) != 0);
    }

    /** Beside the linear sums, these say what that sum says. Empty if they leave it nothing to say. */
    static Optional<Residuals> of(Combination sum, List<Combination> linear, DataFunctions features) {
        Combination squares = squares(sum, features);
        int[] indices = squares.indices();
        double[] weights = squares.weights();
        double[] offsets = new double[indices.length];
        double[] scales = new double[indices.length];
        Arrays.setAll(offsets, i -> sum.weightOf(indices[i]) / (2 * weights[i]));
        Arrays.setAll(scales, i -> Math.sqrt(weights[i] / weights[0]));
        int[] rows = IntStream.range(0, indices.length).toArray();
        List<Combination> columns = linear.stream()
                .filter(one -> Arrays.stream(one.indices()).allMatch(i -> squares.weightOf(i) != 0))
                .map(one -> new Combination(
                        rows,
                        Arrays.stream(rows)
                                .mapToDouble(i -> one.weightOf(indices[i]) / scales[i])
                                .toArray()))
                .toList();
        double[][] basis = Combination.orthogonal(columns).stream()
                .map(column -> {
                    double length = Math.sqrt(column.dot(column));
                    return Arrays.stream(rows)
                            .mapToDouble(i -> column.weightOf(i) / length)
                            .toArray();
                })
                .toArray(double[][]::new);
        return basis.length < rows.length
                ? Optional.of(new Residuals(indices, offsets, scales, basis))
                : Optional.empty();
    }

    /** The weights of the sum's squares, at the indices of their roots. */
    private static Combination squares(Combination sum, DataFunctions features) {
        Combination.Builder squares = new Combination.Builder();
        for (int i = 0; i < sum.indices().length; i++) {
            int root = features.rootOf(sum.indices()[i]);
            if (root >= 0) {
                squares.add(root, sum.weights()[i]);
            }
        }
        return squares.build();
    }

    /** One thread's function of the features. */
    ToDoubleFunction<double[]> bind() {
        double[] rest = new double[indices.length];
        return features -> {
            for (int i = 0; i < rest.length; i++) {
                rest[i] = (features[indices[i]] + offsets[i]) * scales[i];
            }
            for (double[] column : basis) {
                double along = Reductions.dot(column, rest);
                for (int i = 0; i < rest.length; i++) {
                    rest[i] -= along * column[i];
                }
            }
            return Math.cbrt(Reductions.dot(rest, rest) / rest.length);
        };
    }
}
