package io.credence.internal.numeric.sparse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A fixed list of {@code out[target] -= a[left] * b[right]}, none of which reads what another writes. */
final class Subtractions {
    /** Subtracting from one place again and again waits on each store, so this many or more are summed first. */
    private static final int LONG_RUN = 8;

    private final int[] target;
    private final int[] left;
    private final int[] right;

    /** The long runs of one target come last. This is where each starts, and then the count. */
    private final int[] runs;

    /** Each item is (target, left, right). */
    Subtractions(List<int[]> items) {
        Map<Integer, List<int[]>> byTarget = new LinkedHashMap<>();
        items.forEach(item ->
                byTarget.computeIfAbsent(item[0], key -> new ArrayList<>()).add(item));
        List<int[]> ordered = new ArrayList<>();
        for (int turn = 0; turn < LONG_RUN - 1; turn++) {
            for (List<int[]> same : byTarget.values()) {
                if (turn < same.size() && same.size() < LONG_RUN) {
                    ordered.add(same.get(turn));
                }
            }
        }
        IntStream.Builder starts = IntStream.builder().add(ordered.size());
        for (List<int[]> same : byTarget.values()) {
            if (same.size() >= LONG_RUN) {
                ordered.addAll(same);
                starts.add(ordered.size());
            }
        }
        runs = starts.build().toArray();
        target = ordered.stream().mapToInt(item -> item[0]).toArray();
        left = ordered.stream().mapToInt(item -> item[1]).toArray();
        right = ordered.stream().mapToInt(item -> item[2]).toArray();
    }

    void apply(double[] a, double[] b, double[] out) {
        for (int k = 0; k < runs[0]; k++) {
            out[target[k]] -= a[left[k]] * b[right[k]];
        }
        for (int run = 0; run + 1 < runs.length; run++) {
            double sum = 0;
            for (int k = runs[run]; k < runs[run + 1]; k++) {
                sum += a[left[k]] * b[right[k]];
            }
            out[target[runs[run]]] -= sum;
        }
    }
}
