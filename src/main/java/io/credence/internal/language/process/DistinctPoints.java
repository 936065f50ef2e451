package io.credence.internal.language.process;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Distinct points, numbered in the order in which they are first met. */
final class DistinctPoints {
    /** A point that is compared by its coordinates. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Key(double[] point) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && Arrays.equals(point, key.point);
        }

        /** Multiples of a spacing differ only in their first bits, so those are spread over the rest. */
        @Override
        public int hashCode() {
            long hash = 0;
            for (double coordinate : point) {
                hash = (Long.rotateLeft(hash, 29) ^ Double.doubleToLongBits(coordinate)) * 0x9E3779B97F4A7C15L;
            }
            return Long.hashCode(hash);
        }
    }

    private final Map<Key, Integer> numbers = new LinkedHashMap<>();

    DistinctPoints(double[][] first) {
        Stream.of(first).forEach(this::number);
    }

    int number(double[] point) {
        return numbers.computeIfAbsent(new Key(point), key -> numbers.size());
    }

    /** With every knot that these points read. */
    DistinctPoints reading(double[][] points, Grid grid) {
        Stream.of(points).forEach(point -> reading(point, grid));
        return this;
    }

    DistinctPoints reading(double[] point, Grid grid) {
        Stream.of(grid.at(point).knots()).forEach(this::number);
        return this;
    }

    int size() {
        return numbers.size();
    }

    double[][] all() {
        return numbers.keySet().stream().map(Key::point).toArray(double[][]::new);
    }

    /** Its coordinates in full, so that {@link #ofLabel} gives the same point. */
    static String label(double[] point) {
        return Arrays.stream(point)
                .mapToObj(x -> x == (long) x ? Long.toString((long) x) : Double.toString(x))
                .collect(Collectors.joining(" "));
    }

    static double[] ofLabel(String label) {
        return Stream.of(label.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }
}
