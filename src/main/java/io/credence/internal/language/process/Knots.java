package io.credence.internal.language.process;

import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Points in order, each with the earlier ones that its value is conditioned on (Vecchia 1988). That is exact where it
 * is all of them.
 */
@SuppressWarnings("ArrayRecordComponent") // compared by identity
record Knots(double[][] points, int[][] neighbours) {
    static final Knots NONE = new Knots(new double[0][], new int[0][]);

    /** Its draws or, where those are not kept, the weights of its neighbours in each chain. */
    private static final int BYTES_PER_KNOT = 8_000;

    int size() {
        return points.length;
    }

    boolean isExact() {
        return size() == 0 || neighbours[size() - 1].length == size() - 1;
    }

    /**
     * These knots and further ones.
     *
     * @param all the points of both
     * @param exact the knots before this one are conditioned on all the earlier ones
     * @param nearest the rest are on this many
     */
    Knots extended(double[][] all, int exact, int nearest, ToDoubleBiFunction<double[], double[]> remoteness) {
        int[][] further = Arrays.copyOf(neighbours, all.length);
        for (int i = size(); i < all.length; i++) {
            further[i] = nearest(all, i, i < exact ? i : nearest, remoteness);
        }
        return new Knots(all, further);
    }

    /** Of the points before this one, in their order. */
    static int[] nearest(double[][] points, int of, int count, ToDoubleBiFunction<double[], double[]> remoteness) {
        if (count >= of) {
            return IntStream.range(0, of).toArray();
        }
        int[] found = new int[count + 1];
        double[] distances = new double[count + 1];
        for (int other = 0; other < of; other++) {
            double distance = remoteness.applyAsDouble(points[of], points[other]);
            int place = Math.min(other, count);
            for (; place > 0 && distances[place - 1] > distance; place--) {
                distances[place] = distances[place - 1];
                found[place] = found[place - 1];
            }
            distances[place] = distance;
            found[place] = other;
        }
        return Arrays.stream(found, 0, count).sorted().toArray();
    }

    /**
     * The points, with each after the first few as far as can be from those before it. Neighbours then lie on all sides
     * and at all scales (Guinness 2018).
     */
    static double[][] spreadOut(double[][] given, int fixed, ToDoubleBiFunction<double[], double[]> remoteness) {
        // The time grows with the square of their number, so this is no time to find out later.
        Heap.require(
                "A Gaussian process at " + given.length + " knots",
                (double) given.length * BYTES_PER_KNOT,
                "Use fewer points at a time, round their coordinates");
        double[][] points = given.clone();
        double[] gaps = new double[points.length];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        for (int next = 1; next < points.length; next++) {
            int furthest = Math.max(next, fixed);
            for (int i = furthest; i < points.length; i++) {
                gaps[i] = Math.min(gaps[i], remoteness.applyAsDouble(points[i], points[next - 1]));
                furthest = gaps[i] > gaps[furthest] ? i : furthest;
            }
            if (next >= fixed) {
                Collections.swap(Arrays.asList(points), next, furthest);
                gaps[furthest] = gaps[next];
            }
        }
        return points;
    }

    /** For each knot: its coordinates, the number of its neighbours, and those. */
    double[] packed() {
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (int i = 0; i < size(); i++) {
            Arrays.stream(points[i]).forEach(numbers);
            numbers.add(neighbours[i].length);
            Arrays.stream(neighbours[i]).forEach(numbers::add);
        }
        return numbers.build().toArray();
    }

    static Knots unpacked(double[] numbers, int dimension) {
        List<double[]> points = new ArrayList<>();
        List<int[]> neighbours = new ArrayList<>();
        for (int next = 0; next < numbers.length; ) {
            points.add(Arrays.copyOfRange(numbers, next, next + dimension));
            int first = next + dimension + 1;
            next = first + (int) numbers[first - 1];
            neighbours.add(Arrays.stream(numbers, first, next)
                    .mapToInt(index -> (int) index)
                    .toArray());
        }
        return new Knots(points.toArray(double[][]::new), neighbours.toArray(int[][]::new));
    }
}
