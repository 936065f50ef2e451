package io.credence.internal.plan;

import io.credence.internal.compile.Point;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.parallel.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The chains of one run. Each has its own point, generator and updates, so no draw depends on the threads. */
final class Chains {
    private record Chain(Update[] updates, Recorder recorder) {}

    private final List<Chain> chains = new ArrayList<>();
    private final Stored stored;
    private final Workers workers;
    private int length;
    private int stride = 1;
    private long sweeps;

    Chains(List<Point> points, List<Move> moves, Stored stored, Workers workers) {
        this.stored = stored;
        this.workers = workers;
        for (Point point : points) {
            chains.add(new Chain(
                    moves.stream().map(move -> move.bind(point)).toArray(Update[]::new), stored.recorder(point)));
        }
    }

    int count() {
        return chains.size();
    }

    /** The draws stored in each chain. */
    int length() {
        return length;
    }

    /** The sweeps between stored draws. */
    int stride() {
        return stride;
    }

    /** The sweeps of each chain so far, warm-up included. */
    long sweeps() {
        return sweeps;
    }

    /** The sweeps before the first stored draw. */
    long discarded() {
        return sweeps - (long) length * stride;
    }

    /** Advances every chain without storing. */
    void skip(int count) {
        workers.forEach(chains.size(), c -> sweep(chains.get(c), count));
        sweeps += count;
    }

    void freeze() {
        chains.forEach(chain -> Arrays.stream(chain.updates).forEach(Update::freeze));
    }

    /** Forgets any draws so far, and stores this many consecutive ones. */
    void beginDraws(int count) {
        stride = 1;
        extend(0, 1, count);
    }

    /**
     * Keeps the draws of at most the last {@code keptSweeps}, thins them by a further factor, and draws up to a length.
     */
    void extend(long keptSweeps, int thinning, int newLength) {
        stride *= thinning;
        int kept = (int) Math.min(newLength, Math.min(length / thinning, keptSweeps / stride));
        workers.forEach(chains.size(), c -> {
            Chain chain = chains.get(c);
            chain.recorder.reshape(kept, thinning, newLength);
            for (int draw = kept; draw < newLength; draw++) {
                sweep(chain, stride);
                chain.recorder.record();
            }
            chain.recorder.flush();
        });
        sweeps += (long) (newLength - kept) * stride;
        length = newLength;
    }

    private void sweep(Chain chain, int count) {
        for (int i = 0; i < count; i++) {
            workers.checkCancelled();
            for (Update update : chain.updates) {
                update.advance();
            }
        }
    }

    /** A trace for each stored element. */
    List<Trace> traces() {
        Trace[] traces = new Trace[stored.elements()];
        for (int element = 0; element < traces.length; element++) {
            double[][] columns = new double[chains.size()][];
            for (int c = 0; c < columns.length; c++) {
                columns[c] = chains.get(c).recorder.column(element);
            }
            traces[element] = Trace.of(columns);
        }
        return List.of(traces);
    }
}
