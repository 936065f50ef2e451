package io.credence.internal.plan;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Joint;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.graph.Routine;
import io.credence.internal.parallel.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The chains of one run. Each has its own point, generator and updates, so no draw depends on the threads. */
final class Chains {
    private record Chain(Point point, Update[] updates, Recorder recorder) {}

    /** No mode that holds mass is lower than the highest by this much log density for each element. */
    private static final double STRANDED = 10;

    private final List<Chain> chains = new ArrayList<>();
    private final Joint joint;
    private final Stored stored;
    private final Workers workers;
    private int length;
    private int stride = 1;
    private long sweeps;

    Chains(Joint joint, List<Point> points, List<Move> moves, Stored stored, Workers workers) {
        this.joint = joint;
        this.stored = stored;
        this.workers = workers;
        for (Point point : points) {
            chains.add(new Chain(
                    point,
                    moves.stream().map(move -> move.bind(point)).toArray(Update[]::new),
                    stored.recorder(point)));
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

    /** In warm-up, moves each chain that is stranded too far down for any mass to lie there to where another is. */
    void rescue() {
        Block block = new Block(joint.model().priors().stream()
                .filter(prior -> !joint.touching(prior.node()).isEmpty())
                .toList());
        double gap = STRANDED * (10 + block.size());
        DoubleSummaryStatistics plain = chains.stream()
                .mapToDouble(chain -> {
                    Routine routine = chain.point.evaluate(List.of(joint.logDensity()));
                    routine.run();
                    return routine.output(0)[0];
                })
                .summaryStatistics();
        if (plain.getMax() - plain.getMin() < gap) {
            return;
        }
        BlockDensity density = Scouts.levelOf(joint, block);
        double[] levels = chains.stream()
                .map(chain -> density.at(chain.point))
                .mapToDouble(target -> target.logDensity(target.load()))
                .toArray();
        double floor = Arrays.stream(levels).max().orElseThrow() - gap;
        int[] healthy = IntStream.range(0, levels.length)
                .filter(c -> levels[c] >= floor)
                .toArray();
        for (int c = 0; c < levels.length; c++) {
            if (levels[c] < floor) {
                Point leader = chains.get(healthy[c % healthy.length]).point;
                new Arrayed(chains.get(c).point.parameters()).writeFrom(new Arrayed(leader.parameters()));
                Arrays.stream(chains.get(c).updates).forEach(Update::restart);
            }
        }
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
                boolean diverged = false;
                for (Update update : chain.updates) {
                    diverged |= update.takeDivergence();
                }
                chain.recorder.record(diverged);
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

    /** The stored draws that follow a divergence, counted chain after chain. */
    BitSet divergent() {
        BitSet all = new BitSet();
        for (int c = 0; c < chains.size(); c++) {
            int first = c * length;
            chains.get(c).recorder.divergent().stream().forEach(draw -> all.set(first + draw));
        }
        return all;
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
