package io.credence.internal.graph.compile;

import io.credence.internal.graph.Routine;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Several live arrays, read and written as one vector. */
public final class JoinedArrays {
    private final double[][] parts;
    private final int size;

    public JoinedArrays(double[][] parts) {
        this.parts = parts;
        this.size = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    }

    /** A routine's outputs from {@code from} up to {@code to}. */
    public static JoinedArrays outputs(Routine routine, int from, int to) {
        return new JoinedArrays(
                IntStream.range(from, to).mapToObj(routine::output).toArray(double[][]::new));
    }

    public int size() {
        return size;
    }

    public void readInto(double[] vector) {
        int at = 0;
        for (double[] part : parts) {
            copy(part, 0, vector, at, part.length);
            at += part.length;
        }
    }

    public void writeFrom(double[] vector) {
        int at = 0;
        for (double[] part : parts) {
            copy(vector, at, part, 0, part.length);
            at += part.length;
        }
    }

    /** Copies from arrays of the same lengths. */
    public void writeFrom(JoinedArrays source) {
        for (int i = 0; i < parts.length; i++) {
            copy(source.parts[i], 0, parts[i], 0, parts[i].length);
        }
    }

    private static void copy(double[] source, int from, double[] target, int to, int count) {
        if (count == 1) {
            target[to] = source[from];
        } else {
            System.arraycopy(source, from, target, to, count);
        }
    }
}
