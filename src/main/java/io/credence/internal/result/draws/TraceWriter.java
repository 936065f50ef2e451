package io.credence.internal.result.draws;

import io.credence.internal.result.diagnostics.Trace;
import java.util.Arrays;
import java.util.List;

/**
 * Collects a vector for each draw, and stores a trace for each element. A few draws are held back and stored together,
 * because writing one number to each of many arrays misses the cache every time.
 */
public final class TraceWriter {
    private static final int HELD = 16;

    private final Draws draws;
    private final double[][][] elements;
    private final double[][] held;
    private int count;
    private int chain;
    private int position;

    /** For vectors of this size, one for each of these draws. */
    public TraceWriter(int size, Draws draws) {
        this.draws = draws;
        this.elements = new double[size][draws.chains()][draws.length()];
        this.held = new double[Math.min(HELD, draws.length())][size];
    }

    /** Takes the values at the next draw, counted one chain after another. */
    public void add(double[] values) {
        System.arraycopy(values, 0, held[count++], 0, elements.length);
        boolean chainEnds = position + count == draws.length();
        if (count == held.length || chainEnds) {
            for (int i = 0; i < elements.length; i++) {
                double[] target = elements[i][chain];
                for (int k = 0; k < count; k++) {
                    target[position + k] = held[k][i];
                }
            }
            chain += chainEnds ? 1 : 0;
            position = chainEnds ? 0 : position + count;
            count = 0;
        }
    }

    /** The traces, once every draw has been added. */
    public List<Trace> traces() {
        return Arrays.stream(elements)
                .map(chains -> Trace.of(chains, draws.essCap()))
                .toList();
    }
}
