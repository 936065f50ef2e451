package io.credence.internal.language.process;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.sparse.SparseRows;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Of length scales: the entries of the sparse matrix that takes the values of a process of variance 1 to white noise.
 * The rows of the knots that are conditioned on all earlier ones are filled out to blocks, which multiply faster.
 */
final class Innovations implements Op {
    private static final int BLOCK = 32;

    private final Kernel kernel;
    private final Knots knots;
    private final SparseRows pattern;

    /** A chain's programs, which share its generator, ask for the same entries in turn. */
    private final Map<Rng, Solution> byChain = Collections.synchronizedMap(new WeakHashMap<>());

    private Innovations(Kernel kernel, Knots knots, SparseRows pattern) {
        this.kernel = kernel;
        this.knots = knots;
        this.pattern = pattern;
    }

    static Innovations of(Kernel kernel, Knots knots) {
        int[][] neighbours = knots.neighbours();
        int exact = (int) IntStream.range(0, knots.size())
                .takeWhile(i -> neighbours[i].length == i)
                .count();
        int[][] rows = new int[knots.size()][];
        Arrays.setAll(rows, i -> (i < exact
                        ? IntStream.range(0, Math.min(exact, (i / BLOCK + 1) * BLOCK))
                        : IntStream.concat(Arrays.stream(neighbours[i]), IntStream.of(i)))
                .toArray());
        int[] starts = new int[rows.length + 1];
        Arrays.setAll(starts, i -> i == 0 ? 0 : starts[i - 1] + rows[i - 1].length);
        int[] columns = Stream.of(rows).flatMapToInt(Arrays::stream).toArray();
        return new Innovations(kernel, knots, new SparseRows(starts, columns));
    }

    SparseRows pattern() {
        return pattern;
    }

    /** Where each row has its own knot. */
    Indices diagonal() {
        return Indices.of(knots.size(), i -> pattern.starts()[i] + knots.neighbours()[i].length);
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.vector(pattern.columns().length), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Solution solution = byChain.computeIfAbsent(binding.rng(), rng -> new Solution());
        return () -> solution.write(binding.input(0), binding.out());
    }

    /** The entries for the latest length scales. */
    private final class Solution {
        private final Kriging kriging = Kriging.of(kernel, knots);
        private final double[] entries = new double[pattern.columns().length];

        synchronized void write(double[] lengths, double[] out) {
            if (kriging.use(lengths)) {
                for (int i = 0; i < knots.size(); i++) {
                    int[] neighbours = knots.neighbours()[i];
                    double scale = 1 / kriging.solve(i, neighbours);
                    int start = pattern.starts()[i];
                    for (int j = 0; j < neighbours.length; j++) {
                        entries[start + j] = -scale * kriging.weights()[j];
                    }
                    entries[start + neighbours.length] = scale;
                }
            }
            System.arraycopy(entries, 0, out, 0, entries.length);
        }
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public boolean isTame() {
        return true;
    }

    @Override
    public double work(Node node) {
        return Kriging.work(knots, 0);
    }

    @Override
    public String symbol() {
        return "innovations";
    }
}
