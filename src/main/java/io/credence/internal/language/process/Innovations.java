package io.credence.internal.language.process;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.sparse.SparseRows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Of length scales: the entries of the sparse matrix that takes the values of a process of variance 1 to white noise.
 * The rows of the knots that are conditioned on all earlier ones are filled out to blocks, which multiply faster.
 */
record Innovations(Kernel kernel, Knots knots, SparseRows pattern) implements Op {
    private static final int BLOCK = 32;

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
        Kriging kriging = Kriging.of(kernel, knots);
        double[] entries = new double[binding.out().length];
        return () -> {
            if (kriging.use(binding.input(0))) {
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
            System.arraycopy(entries, 0, binding.out(), 0, entries.length);
        };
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
