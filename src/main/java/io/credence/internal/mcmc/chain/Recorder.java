package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import java.util.Arrays;
import java.util.BitSet;

/** Stores one chain's draws, element by element. */
final class Recorder {
    /** Draws are turned from rows into columns this many at a time, so that each write fills whole cache lines. */
    private static final int BATCH = 16;

    private final Routine routine;
    private final JoinedArrays outputs;
    private final double[][] rows;
    private final double[][] columns;
    private BitSet divergent = new BitSet();
    private int waiting;
    private int length;

    Recorder(Routine routine, int outputCount) {
        this.routine = routine;
        this.outputs = JoinedArrays.outputs(routine, 0, outputCount);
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

    /** The values that would be stored now. */
    double[] peek() {
        double[] values = new double[outputs.size()];
        routine.run();
        outputs.readInto(values);
        return values;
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

    int length() {
        return length;
    }

    Journal.Piece last(int draws) {
        double[] values = new double[draws * columns.length];
        for (int element = 0; element < columns.length; element++) {
            System.arraycopy(columns[element], length - draws, values, element * draws, draws);
        }
        return new Journal.Piece(
                draws, values, divergent.get(length - draws, length).stream().toArray());
    }

    void append(Journal.Piece piece) {
        for (int element = 0; element < columns.length; element++) {
            System.arraycopy(piece.values(), element * piece.draws(), columns[element], length, piece.draws());
        }
        for (int draw : piece.divergent()) {
            divergent.set(length + draw);
        }
        length += piece.draws();
    }

    /** One element's last draws. A full array is never written again, so it needs no copy. */
    double[] column(int element, int draws) {
        double[] column = columns[element];
        return draws == column.length ? column : Arrays.copyOfRange(column, length - draws, length);
    }
}
