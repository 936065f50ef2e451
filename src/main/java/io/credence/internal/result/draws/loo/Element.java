package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Node;

/** One element of an array, or all of them. */
record Element(Node array, int offset) {
    private static final int ALL = -1;

    static Element all(Node array) {
        return new Element(array, array.isScalar() ? 0 : ALL);
    }

    boolean isAll() {
        return offset == ALL;
    }
}
