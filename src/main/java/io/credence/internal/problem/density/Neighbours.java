package io.credence.internal.problem.density;

import io.credence.internal.graph.Indices;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The graph in which two elements are joined if some row reads both. */
public final class Neighbours {
    private static final long MOST_PAIRS = 1 << 24;

    private long[] pairs = new long[16];
    private int count;

    private Neighbours() {}

    /** Each element's neighbours, sorted; null if there are too many to list. */
    public static int @Nullable [][] of(int elements, List<Reads> terms) {
        Neighbours graph = new Neighbours();
        for (Reads term : terms) {
            int[] all = term.everywhere().length == 0
                    ? term.everywhere()
                    : term.blurred().everywhere();
            List<Indices> strands = term.strands();
            long inRows = strands.isEmpty() ? 0 : (long) strands.get(0).count() * strands.size() * (strands.size() - 1);
            if (!graph.hasRoomFor(2L * term.everywhere().length * all.length + inRows)) {
                return null;
            }
            for (int hub : term.everywhere()) {
                Arrays.stream(all).forEach(other -> graph.join(hub, other));
            }
            for (int a = 0; a < strands.size(); a++) {
                for (int b = 0; b < a; b++) {
                    for (int row = 0; row < strands.get(a).count(); row++) {
                        graph.join(strands.get(a).get(row), strands.get(b).get(row));
                    }
                }
            }
        }
        return graph.lists(elements);
    }

    private boolean hasRoomFor(long more) {
        if (count + more > MOST_PAIRS) {
            removeRepeats();
        }
        return count + more <= MOST_PAIRS;
    }

    private void join(int a, int b) {
        if (a != b && a >= 0 && b >= 0) {
            if (count + 2 > pairs.length) {
                pairs = Arrays.copyOf(pairs, 2 * pairs.length);
            }
            pairs[count++] = (long) a << 32 | b;
            pairs[count++] = (long) b << 32 | a;
        }
    }

    private void removeRepeats() {
        Arrays.sort(pairs, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (distinct == 0 || pairs[i] != pairs[distinct - 1]) {
                pairs[distinct++] = pairs[i];
            }
        }
        count = distinct;
    }

    private int[][] lists(int elements) {
        removeRepeats();
        int[][] lists = new int[elements][];
        int end = 0;
        for (int element = 0; element < elements; element++) {
            int start = end;
            while (end < count && pairs[end] >>> 32 == element) {
                end++;
            }
            lists[element] =
                    Indices.of(end - start, i -> (int) pairs[start + i]).array();
        }
        return lists;
    }
}
