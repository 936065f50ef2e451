package io.credence.internal.numeric.sparse;

/** A factor's columns, cut into supernodes and single columns. */
record Panels(int[] starts, int[] ends) {

    /** A smaller supernode does not repay being copied. */
    private static final int NARROWEST = 3;

    private static final int LOWEST = 12;

    static Panels of(SparsePattern pattern) {
        int size = pattern.size();
        Panels panels = new Panels(new int[size], new int[size]);
        for (int first = 0, end; first < size; first = end) {
            end = first + 1;
            while (end < size
                    && pattern.height(end) == pattern.height(end - 1) - 1
                    && pattern.rows[pattern.starts[end - 1] + 1] == end) {
                end++;
            }
            boolean together = end - first >= NARROWEST && pattern.height(first) >= LOWEST;
            for (int j = first; j < end; j++) {
                panels.starts[j] = together ? first : j;
                panels.ends[j] = together ? end : j + 1;
            }
        }
        return panels;
    }

    /** The first column of the panel that this one is in. */
    int start(int column) {
        return starts[column];
    }

    int end(int column) {
        return ends[column];
    }

    boolean isAlone(int column) {
        return ends[column] - starts[column] == 1;
    }
}
