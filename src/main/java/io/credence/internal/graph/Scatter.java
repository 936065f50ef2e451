package io.credence.internal.graph;

import io.credence.internal.numeric.kernel.Reductions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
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
        double[] out = binding.out();
        IntConsumer adds = bindPart(binding.input(0), out);
        return () -> {
            Arrays.fill(out, 0);
            adds.accept(0);
        };
    }

    /** True if the elements go side by side, so that no two meet. */
    public boolean onlyPlaces() {
        return indices.isConsecutive();
    }

    /** Code that adds in {@code part}, the input's elements from a given one on. {@code out} must start at zero. */
    public IntConsumer bindPart(double[] part, double[] out) {
        int[] to = indices.array();
        if (indices.isConsecutive() && to.length > 8) {
            return start -> System.arraycopy(part, 0, out, to[start], part.length);
        }
        int[] runs = indices.longRuns();
        if (runs != null) {
            // Adding to one place again and again would wait on each store.
            return start -> {
                int found = start == 0 ? 0 : Arrays.binarySearch(runs, start);
                for (int next = found < 0 ? -found - 1 : found + 1, from = 0; from < part.length; next++) {
                    int end = Math.min(runs[next] - start, part.length);
                    out[to[start + from]] += Reductions.sum(part, from, end);
                    from = end;
                }
            };
        }
        return start -> {
            for (int i = 0; i < part.length; i++) {
                out[to[start + i]] += part[i];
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
