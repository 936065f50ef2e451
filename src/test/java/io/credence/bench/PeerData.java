package io.credence.bench;

import java.util.Arrays;
import java.util.Map;

/** A peer model's data: each field a Double, a double[] or a double[][]. */
record PeerData(Map<?, ?> fields) {
    double number(String field) {
        return (Double) fields.get(field);
    }

    int size(String field) {
        return (int) number(field);
    }

    double[] vector(String field) {
        return (double[]) fields.get(field);
    }

    double[][] matrix(String field) {
        return (double[][]) fields.get(field);
    }

    int[] fromOne(String field) {
        return Arrays.stream(vector(field)).mapToInt(index -> (int) index - 1).toArray();
    }
}
