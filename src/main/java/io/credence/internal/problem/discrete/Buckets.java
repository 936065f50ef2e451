package io.credence.internal.problem.discrete;

import io.credence.internal.numeric.kernel.GuideTable;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Variable elimination (Dechter 1999) on a log scale. Each element has a bucket, with a cell for every value of itself
 * and of the later elements that it is tied to. On a chain this is forward filtering and backward sampling.
 */
final class Buckets {
    /** One bucket's cells, and all of them. Each chain holds several arrays of that many numbers. */
    private static final int LARGEST = 1 << 12;

    private static final int MOST_CELLS = 1 << 21;

    private final int[] counts;

    /** By place in the order of elimination: the bucket's own element, and then those that it is tied to. */
    private final int[][] members;

    private final int[] places;
    private final int[] starts;

    /** The bucket that each passes its sums on to; −1 for none. */
    private final int[] parents;

    /** For each cell of that bucket, the sum that it takes. */
    private final int[][] sumOfCell;

    private Buckets(int[] counts, int[][] members) {
        this.counts = counts;
        this.members = members;
        this.places = new int[members.length];
        this.starts = new int[members.length + 1];
        for (int b = 0; b < members.length; b++) {
            places[members[b][0]] = b;
            starts[b + 1] = starts[b] + (int) size(counts, Arrays.stream(members[b]));
        }
        this.parents = new int[members.length];
        this.sumOfCell = new int[members.length][];
        for (int b = 0; b < members.length; b++) {
            int[] tied = Arrays.copyOfRange(members[b], 1, members[b].length);
            int[] strides = new int[tied.length];
            Arrays.setAll(strides, i -> i == 0 ? 1 : strides[i - 1] * counts[tied[i - 1]]);
            parents[b] = tied.length == 0 ? -1 : firstOf(tied);
            sumOfCell[b] = tied.length == 0 ? new int[0] : offsets(parents[b], tied, strides);
        }
    }

    /** Eliminates the element with the smallest bucket first. Null if the buckets grow too large. */
    static @Nullable Buckets of(int[] counts, int[][] neighbours) {
        List<Set<Integer>> ties = Arrays.stream(neighbours)
                .<Set<Integer>>map(near -> Arrays.stream(near).boxed().collect(Collectors.toCollection(TreeSet::new)))
                .toList();
        double[] sizes = new double[counts.length];
        TreeSet<Integer> waiting =
                new TreeSet<>(Comparator.<Integer>comparingDouble(e -> sizes[e]).thenComparingInt(e -> e));
        IntConsumer weigh = element -> {
            waiting.remove(element);
            sizes[element] = counts[element]
                    * size(
                            counts,
                            ties.get(element).stream().limit(Integer.SIZE).mapToInt(e -> e));
            waiting.add(element);
        };
        IntStream.range(0, counts.length).forEach(weigh);
        int[][] members = new int[counts.length][];
        double cells = 0;
        for (int b = 0; b < members.length; b++) {
            int element = Objects.requireNonNull(waiting.pollFirst());
            cells += sizes[element];
            if (sizes[element] > LARGEST || cells > MOST_CELLS) {
                return null;
            }
            Set<Integer> tied = ties.get(element);
            members[b] = IntStream.concat(IntStream.of(element), tied.stream().mapToInt(e -> e))
                    .toArray();
            for (int other : tied) {
                ties.get(other).addAll(tied);
                ties.get(other).removeAll(List.of(element, other));
                weigh.accept(other);
            }
        }
        return new Buckets(counts, members);
    }

    private static double size(int[] counts, IntStream elements) {
        return elements.mapToDouble(element -> counts[element]).reduce(1, (a, b) -> a * b);
    }

    int cells() {
        return starts[members.length];
    }

    /** The bucket that takes a factor of these elements. */
    int firstOf(int[] elements) {
        return Arrays.stream(elements).map(element -> places[element]).min().orElseThrow();
    }

    /** A bucket's first cell. */
    int start(int bucket) {
        return starts[bucket];
    }

    /** For each cell of a bucket, the sum over some of its elements of their values times these strides. */
    int[] offsets(int bucket, int[] elements, int[] strides) {
        int[] offsets = new int[starts[bucket + 1] - starts[bucket]];
        int period = 1;
        for (int member : members[bucket]) {
            for (int i = 0; i < elements.length; i++) {
                for (int cell = 0; elements[i] == member && cell < offsets.length; cell++) {
                    offsets[cell] += cell / period % counts[member] * strides[i];
                }
            }
            period *= counts[member];
        }
        return offsets;
    }

    /**
     * Turns each cell's log weight into the chance of its bucket's own value given the others, and returns the log of
     * the total weight. {@code sums} is scratch of {@link #LARGEST} numbers.
     */
    double eliminate(double[] cells, double[] sums) {
        double total = 0;
        for (int b = 0; b < members.length; b++) {
            int count = counts[members[b][0]];
            for (int from = starts[b], s = 0; from < starts[b + 1]; from += count, s++) {
                sums[s] = normalise(cells, from, from + count);
            }
            if (parents[b] < 0) {
                total += sums[0];
            } else {
                int[] taken = sumOfCell[b];
                for (int cell = 0, first = starts[parents[b]]; cell < taken.length; cell++) {
                    cells[first + cell] += sums[taken[cell]];
                }
            }
        }
        return total;
    }

    static double[] scratch() {
        return new double[LARGEST];
    }

    /** An undefined log weight counts as a weight of 0. */
    private static double normalise(double[] cells, int from, int to) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = from; i < to; i++) {
            largest = cells[i] > largest && cells[i] < Double.POSITIVE_INFINITY ? cells[i] : largest;
        }
        double sum = 0;
        for (int i = from; i < to; i++) {
            double lag = cells[i] - largest;
            cells[i] = lag == 0 ? 1 : lag < 0 && lag > Double.NEGATIVE_INFINITY ? Math.exp(lag) : 0;
            sum += cells[i];
        }
        if (sum <= 1) {
            return largest;
        }
        for (int i = from; i < to; i++) {
            cells[i] /= sum;
        }
        return largest + Math.log(sum);
    }

    /** Writes the chance of each cell, which is the slope of the log total in its log weight. */
    void marginals(double[] chances, double[] sums, double[] out) {
        for (int b = members.length - 1; b >= 0; b--) {
            int count = counts[members[b][0]];
            Arrays.fill(sums, 0, (starts[b + 1] - starts[b]) / count, parents[b] < 0 ? 1 : 0);
            int[] taken = sumOfCell[b];
            for (int cell = 0; cell < taken.length; cell++) {
                sums[taken[cell]] += out[starts[parents[b]] + cell];
            }
            for (int from = starts[b], s = 0; from < starts[b + 1]; from += count, s++) {
                for (int i = from; i < from + count; i++) {
                    out[i] = sums[s] * chances[i];
                }
            }
        }
    }

    /** Draws each element's value, counted from 0. {@code drawn} is scratch, with a number for each bucket. */
    void draw(double[] chances, Rng rng, int[] drawn, double[] values) {
        for (int b = members.length - 1; b >= 0; b--) {
            int count = counts[members[b][0]];
            int first = parents[b] < 0 ? 0 : count * sumOfCell[b][drawn[parents[b]]];
            int value = GuideTable.scan(chances, starts[b] + first, count, rng.nextOpenDouble());
            drawn[b] = first + value;
            values[members[b][0]] = value;
        }
    }
}
