package io.credence.internal.numeric.sparse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Neighbouring columns of a sparse factor that do not update each other, such as one level of a hierarchy, with their
 * arithmetic listed entry by entry. A loop for each short column would spend longer starting than running.
 *
 * @param entries the entries below the diagonal, each in one of {@code columns}
 */
record Stage(
        int first,
        int end,
        int[] entries,
        int[] columns,
        Subtractions updates,
        Subtractions forward,
        Subtractions backward) {
    /** With longer columns, or narrower stages, plain loops do as well and need no lists. */
    private static final int MOST_WORK_IN_COLUMN = 12;

    private static final int FEWEST_COLUMNS_IN_STAGE = 4;

    /** Beyond this the lists no longer fit in cache, and cost more than they save. */
    private static final int MOST_COLUMNS = 2048;

    static boolean mayPay(int size, double work) {
        return size <= MOST_COLUMNS && work <= (double) MOST_WORK_IN_COLUMN * size;
    }

    /** The pattern's stages in order; none if it is not of this kind. */
    static Stage[] of(SparsePattern pattern) {
        int size = pattern.size();
        if (!mayPay(size, pattern.work())) {
            return new Stage[0];
        }
        List<Integer> bounds = new ArrayList<>();
        for (int j = 0, firstUpdated = 0; j < size; j++) {
            if (j == firstUpdated) {
                bounds.add(j);
                firstUpdated = size;
            }
            if (pattern.starts[j] + 1 < pattern.starts[j + 1]) {
                firstUpdated = Math.min(firstUpdated, pattern.rows[pattern.starts[j] + 1]);
            }
        }
        int count = bounds.size() * FEWEST_COLUMNS_IN_STAGE <= size ? bounds.size() : 0;
        bounds.add(size);
        return IntStream.range(0, count)
                .mapToObj(k -> between(pattern, bounds.get(k), bounds.get(k + 1)))
                .toArray(Stage[]::new);
    }

    private static Stage between(SparsePattern pattern, int first, int end) {
        List<int[]> updates = new ArrayList<>();
        List<int[]> forward = new ArrayList<>();
        List<int[]> backward = new ArrayList<>();
        for (int j = first; j < end; j++) {
            for (int p = pattern.starts[j] + 1; p < pattern.starts[j + 1]; p++) {
                forward.add(new int[] {pattern.rows[p], p, j});
                backward.add(new int[] {j, p, pattern.rows[p]});
                for (int q = p; q < pattern.starts[j + 1]; q++) {
                    updates.add(new int[] {pattern.entry(pattern.rows[q], pattern.rows[p]), p, q});
                }
            }
        }
        return new Stage(
                first,
                end,
                forward.stream().mapToInt(item -> item[1]).toArray(),
                forward.stream().mapToInt(item -> item[2]).toArray(),
                new Subtractions(updates),
                new Subtractions(forward),
                new Subtractions(backward));
    }
}
