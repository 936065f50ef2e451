package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import java.util.stream.IntStream;

/** Moves the elements of several arrays to and from one flat array. */
public final class Elements {
    private Elements() {}

    static void gather(double[][] parts, double[] flat) {
        int offset = 0;
        for (double[] part : parts) {
            for (double value : part) {
                flat[offset++] = value;
            }
        }
    }

    public static void scatter(double[] flat, double[][] parts) {
        int offset = 0;
        for (double[] part : parts) {
            for (int i = 0; i < part.length; i++) {
                part[i] = flat[offset++];
            }
        }
    }

    /** The first outputs of a routine. */
    static double[][] outputs(Routine routine, int count) {
        return IntStream.range(0, count).mapToObj(routine::output).toArray(double[][]::new);
    }
}
