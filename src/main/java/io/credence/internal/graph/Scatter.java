package io.credence.internal.graph;

import io.credence.internal.kernel.Reductions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds each element into a fixed place of a result that starts at zero. Sums by group, row or column are this. */
public record Scatter(Indices indices, Shape shape) implements Op {
    /** Past this many elements in one place, saying which they are costs more than it tells. */
    public static final int MOST_READS = 16;

    private static final int MANY = 8;

    public static Node of(Node x, Indices indices, Shape shape) {
        if (indices.isConsecutive() && indices.count() == shape.size()) {
            return x.reshape(shape);
        }
        return shape.isScalar() ? x.sum() : Node.of(new Scatter(indices, shape), shape, List.of(x));
    }

    /** The sum of values of one shape. Many that each fill a few elements, as a loop's do, are scattered at once. */
    public static Node total(List<Node> addends) {
        if (addends.size() < MANY) {
            return Sum.all(addends);
        }
        List<Node> sparse = new ArrayList<>();
        List<Node> rest = new ArrayList<>();
        for (Node addend : addends) {
            (addend.op() instanceof Scatter && addend.input(0).size() < addend.size() ? sparse : rest).add(addend);
        }
        if (sparse.size() < MANY) {
            return Sum.all(addends);
        }
        Node values = Concat.of(sparse.stream().map(one -> one.input(0)).toList());
        rest.add(of(
                values,
                Indices.joined(sparse, one -> ((Scatter) one.op()).indices),
                sparse.get(0).shape()));
        return Sum.all(rest);
    }

    public static Node rowSums(Node matrix) {
        int width = matrix.shape().columns();
        return of(
                matrix,
                Indices.of(matrix.size(), i -> i / width),
                Shape.vector(matrix.shape().rows()));
    }

    public static Node columnSums(Node matrix) {
        int width = matrix.shape().columns();
        return of(matrix, Indices.of(matrix.size(), i -> i % width), Shape.vector(width));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), indices, shape);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] out = binding.out();
        int[] to = indices.array();
        if (indices.isConsecutive() && to.length > 8) {
            return () -> {
                Arrays.fill(out, 0);
                System.arraycopy(x, 0, out, to[0], to.length);
            };
        }
        int[] runs = indices.longRuns();
        if (runs != null) {
            // Adding to one place again and again would wait on each store.
            return () -> {
                Arrays.fill(out, 0);
                for (int run = 0; run + 1 < runs.length; run++) {
                    out[to[runs[run]]] += Reductions.sum(x, runs[run], runs[run + 1]);
                }
            };
        }
        return () -> {
            Arrays.fill(out, 0);
            for (int i = 0; i < to.length; i++) {
                out[to[i]] += x[i];
            }
        };
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        return Gather.of(adjoint, indices, node.input(0).shape());
    }

    @Override
    public Role role(int input) {
        return Role.ADDEND;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.get(0).range().summed(0, indices.count());
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        int[] filled = new int[shape.size()];
        List<int[]> reads = new ArrayList<>();
        for (int i = 0; i < indices.count(); i++) {
            int turn = filled[indices.get(i)]++;
            if (turn == MOST_READS) {
                return null;
            }
            if (turn == reads.size()) {
                reads.add(Indices.of(shape.size(), unread -> -1).array());
            }
            reads.get(turn)[indices.get(i)] = i;
        }
        return reads.toArray(new int[0][]);
    }

    @Override
    public String symbol() {
        return "sums";
    }
}
