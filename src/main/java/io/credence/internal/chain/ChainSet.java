package io.credence.internal.chain;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Joint;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.model.Declarations;
import io.credence.internal.parallel.Workers;
import io.credence.internal.start.Scouts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The chains of one run. */
final class ChainSet {
    /** A trace for each stored element, and the draws that follow a divergence, counted chain after chain. */
    record Drawn(List<Trace> traces, BitSet divergent) {}

    /** No mode that holds mass is lower than the highest by this much log density for each element. */
    private static final double STRANDED = 10;

    private final List<Chain> chains = new ArrayList<>();
    private final Joint joint;
    private final Stored stored;
    private final Rounds rounds;
    private final Workers workers;
    private int length;
    private int stride = 1;
    private long sweeps;

    ChainSet(Joint joint, List<Point> points, List<Move> moves, Stored stored, Rounds rounds, Workers workers) {
        this.rounds = rounds;
        this.joint = joint;
        this.stored = stored;
        this.workers = workers;
        for (Point point : points) {
            chains.add(new Chain(
                    point,
                    moves.stream().map(move -> move.bind(point)).toArray(Update[]::new),
                    stored.recorder(point),
                    workers));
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

    /** Advances every chain without storing. {@code later} is a guess at the sweeps that will follow. */
    void skip(int count, long later) {
        rounds.skip(chains, count, later, workers);
        sweeps += count;
    }

    /** In warm-up, moves each chain that is stranded too far down for any mass to lie there to where another is. */
    void rescue() {
        Block block = new Block(Declarations.of(joint.model()).priors().stream()
                .filter(prior -> !joint.touching(prior.node()).isEmpty())
                .toList());
        double gap = STRANDED * (10 + block.size());
        DoubleSummaryStatistics plain =
                chains.stream().mapToDouble(chain -> chain.logDensity(joint)).summaryStatistics();
        if (plain.getMax() - plain.getMin() < gap) {
            return;
        }
        BlockDensity density = Scouts.levelOf(joint, block);
        double[] levels = chains.stream()
                .map(chain -> density.at(chain.point()))
                .mapToDouble(target -> target.logDensity(target.load()))
                .toArray();
        double floor = Arrays.stream(levels).max().orElseThrow() - gap;
        BitSet stranded = new BitSet();
        IntStream.range(0, levels.length).filter(c -> levels[c] < floor).forEach(stranded::set);
        moveBesideOthers(stranded);
    }

    /** Puts each of these chains where one of the rest is. */
    void moveBesideOthers(BitSet lost) {
        int[] others = IntStream.range(0, count()).filter(c -> !lost.get(c)).toArray();
        lost.stream().forEach(c -> {
            Point leader = chains.get(others[c % others.length]).point();
            new Arrayed(chains.get(c).point().parameters()).writeFrom(new Arrayed(leader.parameters()));
            Arrays.stream(chains.get(c).updates()).forEach(Update::restart);
        });
    }

    void freeze() {
        chains.forEach(chain -> Arrays.stream(chain.updates()).forEach(Update::freeze));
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
        workers.forEach(chains.size(), c -> chains.get(c).recorder().reshape(kept, thinning, newLength));
        rounds.draw(chains, newLength - kept, stride, joint, workers);
        sweeps += (long) (newLength - kept) * stride;
        length = newLength;
    }

    /** The last draws of the chains that have come furthest, as many as can have one length; empty if none has any. */
    Optional<Drawn> soFar() {
        List<Recorder> recorders = chains.stream().map(Chain::recorder).toList();
        recorders.forEach(Recorder::flush);
        int common = recorders.stream()
                .map(Recorder::length)
                .max(Comparator.comparingLong(least -> least
                        * recorders.stream()
                                .filter(other -> other.length() >= least)
                                .count()))
                .orElse(0);
        if (common == 0) {
            return Optional.empty();
        }
        List<Recorder> furthest = recorders.stream()
                .filter(recorder -> recorder.length() >= common)
                .toList();
        return Optional.of(drawn(furthest, common));
    }

    Drawn drawn() {
        return drawn(chains.stream().map(Chain::recorder).toList(), length);
    }

    private Drawn drawn(List<Recorder> recorders, int draws) {
        BitSet divergent = new BitSet();
        for (int c = 0; c < recorders.size(); c++) {
            int first = c * draws;
            int skipped = recorders.get(c).length() - draws;
            recorders.get(c).divergent().get(skipped, skipped + draws).stream()
                    .forEach(draw -> divergent.set(first + draw));
        }
        Trace[] traces = new Trace[stored.elements()];
        for (int element = 0; element < traces.length; element++) {
            double[][] columns = new double[recorders.size()][];
            for (int c = 0; c < columns.length; c++) {
                columns[c] = recorders.get(c).column(element, draws);
            }
            traces[element] = Trace.of(columns);
        }
        return new Drawn(List.of(traces), divergent);
    }
}
