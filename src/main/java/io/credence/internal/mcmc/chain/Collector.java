package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.problem.Problem;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stores the values that some other method puts into a point, as a run stores those of its chains. */
public final class Collector {
    private final Stored stored;
    private final List<Recorder> recorders;
    private int count;

    /** With room for so many draws in each chain. */
    public Collector(Problem sampled, Settings settings, Point point, int length) {
        stored = new Stored(sampled, settings);
        Heap.requireDraws(stored.elements(), settings.chains, length, "Use Mcmc.auto().keep(...)");
        recorders = Stream.generate(() -> stored.recorder(point))
                .limit(settings.chains)
                .toList();
        recorders.forEach(recorder -> recorder.reshape(0, 1, length));
    }

    /** Deals the point's values to the next chain. */
    public void record() {
        recorders.get(count++ % recorders.size()).record(false);
    }

    /** The draws, which are worth at most so many independent ones. */
    public Draws draws(double essCap) {
        recorders.forEach(Recorder::flush);
        return stored.draws(IntStream.range(0, stored.elements())
                .mapToObj(element -> recorders.stream()
                        .map(recorder -> recorder.column(element, count / recorders.size()))
                        .toArray(double[][]::new))
                .map(chains -> Trace.of(chains, essCap))
                .toList());
    }
}
