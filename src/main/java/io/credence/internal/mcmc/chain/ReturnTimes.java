package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.sampler.StateCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * States that may hold mass: one in each mode, and the farthest that a failed plan reached. Draws that hardly came near
 * one are trusted only if a chain that is put there soon comes back. A region that takes t sweeps to leave, and that n
 * sweeps never entered, holds no more than about t/n of the mass (Kac 1947).
 */
final class ReturnTimes {
    /** The most mass that may go unseen. */
    private static final double UNSEEN = 1.0 / 400;

    /** A chain is waited for until it is plain that the run would have to be this many times as long. */
    private static final int PATIENCE = 16;

    private static final int TRIALS = 4;
    private static final int MOST_EXTREMES = 8;

    /** Values of some parameters. */
    record Probe(Block block, double[] values) {
        static Probe of(Block block, JoinedArrays values) {
            double[] copy = new double[values.size()];
            values.readInto(copy);
            return new Probe(block, copy);
        }
    }

    /** How many times as long the run would have to be, and the element that was slowest to come back. */
    record Delay(double shortfall, int element) {}

    private ReturnTimes() {}

    /** Of a failed plan's draws, those that lie furthest outside the range of these. It takes every parameter's. */
    static List<Probe> extremes(Map<Parameter, List<Trace>> failed, Map<Parameter, List<Trace>> present) {
        record Extreme(int draw, long beyond) {}
        List<Trace> old = failed.values().stream().flatMap(List::stream).toList();
        List<Trace> now = present.values().stream().flatMap(List::stream).toList();
        List<Extreme> extremes = new ArrayList<>();
        for (int element = 0; element < old.size(); element++) {
            double[] draws = old.get(element).draws();
            DoubleSummaryStatistics range =
                    Arrays.stream(now.get(element).draws()).summaryStatistics();
            Comparator<Integer> byValue = Comparator.comparingDouble(draw -> draws[draw]);
            List<Integer> all = IntStream.range(0, draws.length).boxed().toList();
            extremes.add(new Extreme(
                    Collections.min(all, byValue),
                    Arrays.stream(draws).filter(x -> x < range.getMin()).count()));
            extremes.add(new Extreme(
                    Collections.max(all, byValue),
                    Arrays.stream(draws).filter(x -> x > range.getMax()).count()));
        }
        Block block = new Block(List.copyOf(failed.keySet()));
        return extremes.stream()
                .filter(extreme -> extreme.beyond > UNSEEN * old.get(0).size())
                .sorted(Comparator.comparingLong(Extreme::beyond).reversed())
                .map(Extreme::draw)
                .distinct()
                .limit(MOST_EXTREMES)
                .map(draw -> new Probe(
                        block, old.stream().mapToDouble(trace -> trace.at(draw)).toArray()))
                .toList();
    }

    /** Without the outermost draws: a brief visit to a region does not show that it has been given its weight. */
    private static DoubleSummaryStatistics bulkOf(Trace trace) {
        double[] sorted = trace.draws();
        Arrays.sort(sorted);
        int outermost = (int) (UNSEEN * sorted.length);
        return Arrays.stream(sorted, outermost, sorted.length - outermost).summaryStatistics();
    }

    /** The worst delay in coming back, beside draws that span so many sweeps. It leaves the chain as it was. */
    static Delay delay(List<Probe> probes, Chain chain, List<Trace> traces, double sweeps) {
        Delay worst = new Delay(0, 0);
        if (probes.isEmpty()) {
            return worst;
        }
        List<DoubleSummaryStatistics> ranges =
                traces.stream().map(ReturnTimes::bulkOf).toList();
        long[] state = StateCodec.pack(chain::persist);
        double allowed = UNSEEN * sweeps;
        for (Probe probe : probes) {
            long waited = 0;
            int last = 0;
            for (int trial = 0; trial < TRIALS && waited < TRIALS * PATIENCE * allowed; trial++) {
                probe.block.at(chain.point()).writeFrom(probe.values);
                chain.restart();
                BitSet outside = new BitSet();
                outside.set(0, ranges.size());
                for (; isAway(chain, ranges, outside) && waited < TRIALS * PATIENCE * allowed; waited++) {
                    last = outside.nextSetBit(0);
                    chain.sweep(1);
                }
            }
            double shortfall = waited / (TRIALS * allowed);
            worst = shortfall > worst.shortfall ? new Delay(shortfall, last) : worst;
        }
        StateCodec.unpack(state, chain::persist);
        return worst;
    }

    /** Strikes off the elements that have come back into their range, and says whether any is left. */
    private static boolean isAway(Chain chain, List<DoubleSummaryStatistics> ranges, BitSet outside) {
        chain.complete();
        double[] values = chain.recorder().peek();
        outside.stream()
                .filter(i -> values[i] >= ranges.get(i).getMin()
                        && values[i] <= ranges.get(i).getMax())
                .boxed()
                .toList()
                .forEach(outside::clear);
        return !outside.isEmpty();
    }
}
