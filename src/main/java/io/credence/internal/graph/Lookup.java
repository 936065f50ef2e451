package io.credence.internal.graph;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Elements picked by indices that are parameters. An index that is out of range or not whole gives NaN. */
public enum Lookup implements Selection {
    LOOKUP;

    public static Node of(Node x, Node index) {
        if (index.isConstant()) {
            double[] values = index.values();
            return Gather.of(x, Indices.checked(values.length, i -> values[i], x.size(), x), index.shape());
        }
        return Node.of(LOOKUP, index.shape(), List.of(x, index));
    }

    /** The nearest valid index into something of this size. */
    public static Node clamped(Node index, int size) {
        Range range = index.range();
        return range.whole() && range.isNonNegative() && range.upper() < size
                ? index
                : Unary.FLOOR.of(Binary.MIN.of(Binary.MAX.of(index, Node.ZERO), Constant.of(size - 1)));
    }

    /** True if the index is known to be valid. */
    public static boolean isSafe(Node lookup) {
        Range index = lookup.input(1).range();
        return index.whole()
                && index.isNonNegative()
                && index.upper() < lookup.input(0).size();
    }

    private static boolean isValid(double index, double[] into) {
        return index >= 0 && index < into.length && (int) index == index;
    }

    @Override
    public Node apply(List<Node> inputs) {
        return of(inputs.get(0), inputs.get(1));
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] index = binding.input(1);
        double[] out = binding.out();
        return () -> {
            for (int i = 0; i < out.length; i++) {
                out[i] = isValid(index[i], x) ? x[(int) index[i]] : Double.NaN;
            }
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return input == 0 ? new Tally(node.input(0).shape()).apply(List.of(adjoint, node.input(1))) : null;
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return input == 0;
    }

    @Override
    public boolean mayIgnore(Node node, int input) {
        return true;
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        return input == 0 ? null : new int[][] {Indices.run(0, node.size()).array()};
    }

    @Override
    public String symbol() {
        return "at";
    }

    /** The transpose of a lookup: adds each element into the place that its index names. */
    private record Tally(Shape shape) implements Op {
        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(this, shape, inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            double[] x = binding.input(0);
            double[] index = binding.input(1);
            double[] out = binding.out();
            return () -> {
                Arrays.fill(out, 0);
                for (int i = 0; i < x.length; i++) {
                    if (isValid(index[i], out)) {
                        out[(int) index[i]] += x[i];
                    }
                }
            };
        }

        @Override
        public @Nullable Node pullBack(Node node, int input, Node adjoint) {
            return input == 0 ? of(adjoint, node.input(1)) : null;
        }

        @Override
        public String symbol() {
            return "tally";
        }
    }
}
