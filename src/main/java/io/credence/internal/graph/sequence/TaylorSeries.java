package io.credence.internal.graph.sequence;

/** exp(A·t) − I to the eighth power of A, for one A and many t, with its slopes in those powers. */
final class TaylorSeries {
    static final int DEGREE = 8;

    private static final double[] INVERSE_FACTORIALS = {
        1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320
    };

    private final int size;

    // The terms of one element lie together, so that the JIT checks their bounds once.
    private final double[] terms;
    private final double[] adjoints;

    /** For matrices of this many elements. */
    TaylorSeries(int size) {
        this.size = size;
        this.terms = new double[size * DEGREE];
        this.adjoints = new double[terms.length];
    }

    /** Takes A, A² and so on from the front of an array, and forgets the slopes so far. */
    void prepare(double[] powers) {
        for (int i = 0; i < size; i++) {
            for (int k = 0; k < DEGREE; k++) {
                terms[i * DEGREE + k] = powers[k * size + i] * INVERSE_FACTORIALS[k];
                adjoints[i * DEGREE + k] = 0;
            }
        }
    }

    /** Writes the matrix from an offset on, by Estrin's scheme. */
    void evaluate(double t, double[] out, int to) {
        double t2 = t * t;
        for (int i = 0; i < size; i++) {
            int k = i * DEGREE;
            double low = terms[k] + t * terms[k + 1] + t2 * (terms[k + 2] + t * terms[k + 3]);
            double high = terms[k + 4] + t * terms[k + 5] + t2 * (terms[k + 6] + t * terms[k + 7]);
            out[to + i] = t * (low + t2 * (t2 * high));
        }
    }

    /** Takes in the adjoint of that matrix, and leaves it at 0. */
    void pullBack(double t, double[] ofMatrix, int from) {
        for (int i = 0; i < size; i++) {
            double slope = ofMatrix[from + i];
            ofMatrix[from + i] = 0;
            for (int k = 0; k < DEGREE; k++) {
                slope *= t;
                adjoints[i * DEGREE + k] += slope;
            }
        }
    }

    /** Writes the slopes in the powers, laid out as those were. */
    void collect(double[] ofPowers) {
        for (int i = 0; i < size; i++) {
            for (int k = 0; k < DEGREE; k++) {
                ofPowers[k * size + i] = adjoints[i * DEGREE + k] * INVERSE_FACTORIALS[k];
            }
        }
    }
}
