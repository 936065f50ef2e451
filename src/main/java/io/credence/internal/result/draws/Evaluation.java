package io.credence.internal.result.draws;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Routine;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Expressions of stored quantities, ready to be computed at any draw. Immutable: each thread takes its own cursor. */
public final class Evaluation {
    private final List<Node> roots;
    private final Map<Node, List<Trace>> inputs;
    private final int chains;
    private final int length;

    Evaluation(List<Node> roots, Map<Node, List<Trace>> inputs, int chains, int length) {
        this.chains = chains;
        this.roots = roots;
        this.inputs = inputs;
        this.length = length;
    }

    /** The first expression by element, chain and draw, if it is small enough to compute for all draws at once. */
    Optional<double[][][]> acrossDraws(Rng rng) {
        return AcrossDraws.compute(roots.get(0), inputs, chains, length, rng);
    }

    public Cursor cursor(Rng rng) {
        return new Cursor(roots, rng);
    }

    /**
     * A key for the random numbers of these expressions: the same whenever they are written again, and another for any
     * others. Java functions have no text to read, so the values at the first draw speak for them.
     */
    public long key(long seed, String purpose) {
        List<Node> order = Graphs.order(roots);
        Routine first = new Cursor(order, Rng.of(0)).at(0);
        long key = fold(seed, purpose.hashCode());
        for (int k = 0; k < order.size(); k++) {
            Op op = order.get(k).op();
            key = fold(
                    key,
                    op instanceof Gather gather
                            ? gather.indices().hashCode()
                            : op.symbol().hashCode());
            for (double value : first.output(k)) {
                // The last bits of a computed value may differ between processors.
                key = fold(key, Double.doubleToLongBits(op instanceof Constant ? value : (float) value));
            }
        }
        return key;
    }

    private static long fold(long key, long word) {
        long mixed = (key ^ word) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) + 1;
    }

    /** One thread's arrays. */
    public final class Cursor {
        private final Routine routine;
        private final double[][] arrays;
        private final double[][][][] sources; // By chain, input and element.

        private Cursor(List<Node> outputs, Rng rng) {
            Map<Node, double[]> given = new IdentityHashMap<>();
            inputs.keySet().forEach(input -> given.put(input, new double[input.size()]));
            this.routine = Evaluator.bind(outputs, given, rng);
            this.arrays = Graphs.imagesOf(List.copyOf(inputs.keySet()), given).toArray(new double[0][]);
            this.sources = new double[chains][][][];
            Arrays.setAll(sources, chain -> inputs.values().stream()
                    .map(traces ->
                            traces.stream().map(trace -> trace.chains()[chain]).toArray(double[][]::new))
                    .toArray(double[][][]::new));
        }

        /** Computes the expressions at a draw, counted one chain after another. */
        public Routine at(int draw) {
            load(draw);
            routine.run();
            return routine;
        }

        /** The same, but with another value for one stored element. */
        public Routine at(int draw, Trace changed, double value) {
            load(draw);
            for (int k = 0; k < arrays.length; k++) {
                for (int i = 0; i < arrays[k].length; i++) {
                    arrays[k][i] = sources[0][k][i] == changed.chains()[0] ? value : arrays[k][i];
                }
            }
            routine.run();
            return routine;
        }

        /** The same, but moved by the difference between two other draws, which may leave the posterior's range. */
        public Routine beyond(int draw, int from, int to) {
            load(draw);
            for (int k = 0; k < arrays.length; k++) {
                for (int i = 0; i < arrays[k].length; i++) {
                    arrays[k][i] +=
                            sources[to / length][k][i][to % length] - sources[from / length][k][i][from % length];
                }
            }
            routine.run();
            return routine;
        }

        private void load(int draw) {
            int chain = draw / length;
            int position = draw % length;
            for (int k = 0; k < arrays.length; k++) {
                double[] array = arrays[k];
                double[][] source = sources[chain][k];
                for (int i = 0; i < array.length; i++) {
                    array[i] = source[i][position];
                }
            }
        }
    }
}
