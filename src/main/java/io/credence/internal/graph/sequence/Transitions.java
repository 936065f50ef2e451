package io.credence.internal.graph.sequence;

/** Reads the arrays of a {@link Trellis}, each of which holds either one set of chances for all or one for each. */
@SuppressWarnings("ArrayRecordComponent") // they are live arrays, and it is never compared
record Transitions(Succession order, int states, double[] initial, double[] matrices) {
    /** Where the chances of a series' first row start. */
    int initialOf(int row) {
        return initial.length == states ? 0 : order.series(row) * states;
    }

    /** Where the matrix of the step into a row starts. */
    int matrixOf(int row) {
        return matrices.length == states * states ? 0 : row * states * states;
    }

    /** The weight that reaches a state at a row, before its emission. */
    double predicted(double[] weights, int row, int state) {
        int previous = order.previous(row);
        if (previous < 0) {
            return initial[initialOf(row) + state];
        }
        int column = matrixOf(row) + state;
        double total = 0;
        for (int from = 0; from < states; from++) {
            total += weights[previous * states + from] * matrices[column + from * states];
        }
        return total;
    }
}
