package io.credence.internal.abc.reduction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A sparse linear combination of {@link DataFunctions}, whose indices ascend. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Combination(int[] indices, double[] weights) {
    static final Combination NONE = new Combination(new int[0], new double[0]);

    /** What is left of a weight after cancelling, as a share of it, when only rounding is left. */
    private static final double ROUNDING = 1e-11;

    /** Takes weights in any order, and sums those of one index. */
    static final class Builder {
        private final IntStream.Builder indices = IntStream.builder();
        private final DoubleStream.Builder weights = DoubleStream.builder();

        void add(int index, double weight) {
            indices.add(index);
            weights.add(weight);
        }

        Combination build() {
            int[] at = indices.build().toArray();
            double[] by = weights.build().toArray();
            int[] distinct = Arrays.stream(at).sorted().toArray();
            int count = 0;
            for (int index : distinct) {
                if (count == 0 || distinct[count - 1] != index) {
                    distinct[count++] = index;
                }
            }
            double[] sums = new double[count];
            double[] sizes = new double[count];
            for (int i = 0; i < at.length; i++) {
                int place = Arrays.binarySearch(distinct, 0, count, at[i]);
                sums[place] += by[i];
                sizes[place] += Math.abs(by[i]);
            }
            int[] kept = IntStream.range(0, count)
                    .filter(i -> !(Math.abs(sums[i]) <= ROUNDING * sizes[i]))
                    .toArray();
            return new Combination(
                    Arrays.stream(kept).map(i -> distinct[i]).toArray(),
                    Arrays.stream(kept).mapToDouble(i -> sums[i]).toArray());
        }
    }

    /** Orthogonal combinations with the same span. Those that overlap no earlier one only change their scale. */
    static List<Combination> orthogonal(List<Combination> all) {
        List<Combination> basis = new ArrayList<>();
        all.forEach(one -> one.extend(basis));
        return basis;
    }

    /** Adds to an orthogonal basis whatever part of this one lies outside it. False if none does. */
    boolean extend(List<Combination> basis) {
        Combination rest = this;
        for (Combination earlier : basis) {
            double overlap = rest.dot(earlier);
            rest = overlap == 0 ? rest : rest.minus(overlap / earlier.dot(earlier), earlier);
        }
        if (!(rest.dot(rest) > ROUNDING * ROUNDING * dot(this))) {
            return false;
        }
        double[] left = rest.weights;
        double unit = Math.copySign(Arrays.stream(left).map(Math::abs).max().orElseThrow(), left[0]);
        return basis.add(new Combination(
                rest.indices, Arrays.stream(left).map(weight -> weight / unit).toArray()));
    }

    double weightOf(int index) {
        int place = Arrays.binarySearch(indices, index);
        return place < 0 ? 0 : weights[place];
    }

    double dot(Combination other) {
        return IntStream.range(0, indices.length)
                .mapToDouble(i -> weights[i] * other.weightOf(indices[i]))
                .sum();
    }

    Combination minus(double times, Combination other) {
        Builder difference = new Builder();
        IntStream.range(0, indices.length).forEach(i -> difference.add(indices[i], weights[i]));
        IntStream.range(0, other.indices.length)
                .forEach(i -> difference.add(other.indices[i], -times * other.weights[i]));
        return difference.build();
    }

    double of(double[] features) {
        double total = 0;
        for (int i = 0; i < indices.length; i++) {
            total += weights[i] * features[indices[i]];
        }
        return total;
    }

    /** The largest of the features, each with the sign of its weight. */
    double largest(double[] features) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < indices.length; i++) {
            largest = Math.max(largest, Math.signum(weights[i]) * features[indices[i]]);
        }
        return largest;
    }
}
