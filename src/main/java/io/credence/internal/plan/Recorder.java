package io.credence.internal.plan;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.graph.Routine;
import java.util.BitSet;

/** Stores one chain's draws, element by element. */
final class Recorder {
    /** Draws are turned from rows into columns this many at a time, so that each write fills whole cache lines. */
    private static final int BATCH = 16;

    private final Routine routine;
    private final Arrayed outputs;
    private final double[][] rows;
    private final double[][] columns;
    private BitSet divergent = new BitSet();
    private int waiting;
    private int length;

    Recorder(Routine routine, int outputCount) {
        this.routine = routine;
        this.outputs = Arrayed.outputs(routine, 0, outputCount);
        this.rows = new double[BATCH][outputs.size()];
        this.columns = new double[outputs.size()][0];
    }

    /** Keeps every {@code stride}-th draw counted back from the last, this many in all, and makes room for more. */
    void reshape(int kept, int stride, int capacity) {
        int first = length - 1 - (kept - 1) * stride;
        for (int element = 0; element < columns.length; element++) {
            double[] column = new double[capacity];
            for (int i = 0; i < kept; i++) {
                column[i] = columns[element][first + i * stride];
            }
            columns[element] = column;
        }
        BitSet remaining = new BitSet();
        divergent.stream()
                .filter(draw -> draw > first - stride)
                .forEach(draw -> remaining.set((draw - first + stride - 1) / stride));
        divergent = remaining;
        length = kept;
    }

    void record(boolean diverged) {
        if (diverged) {
            divergent.set(length + waiting);
        }
        routine.run();
        outputs.readInto(rows[waiting++]);
        if (waiting == BATCH) {
            flush();
        }
    }

    void flush() {
        for (int element = 0; element < columns.length; element++) {
            double[] column = columns[element];
            for (int i = 0; i < waiting; i++) {
                column[length + i] = rows[i][element];
            }
        }
        length += waiting;
        waiting = 0;
    }

    BitSet divergent() {
        return divergent;
    }

    /** One element's draws. The array is never written again once it is full. */
    double[] column(int element) {
        return columns[element];
    }
}
