package io.credence.internal.graph.algebra;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Seam;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For each x, the place of the last knot at or below it, among all knots but the last; 0 if there is none. */
public enum Bracket implements Op {
    BRACKET;

    /** The line through the neighbouring knots, and level beyond the first and the last. */
    public static Node interpolate(double[] knots, Node values, Node x) {
        Node all = Data.vector("knots", knots);
        if (knots.length < 2 || knots.length != values.size()) {
            throw new IllegalArgumentException("interpolate was given " + knots.length + " knots and " + values.size()
                    + " values. Give at least two knots, and one value for each.");
        }
        for (int i = 0; i < knots.length; i++) {
            if (!Double.isFinite(knots[i]) || (i > 0 && knots[i] <= knots[i - 1])) {
                throw new IllegalArgumentException("knots[" + i + "] is " + Notation.of(knots[i])
                        + ", but interpolate takes finite knots that increase. Sort them, and drop repeats.");
            }
        }
        Node left = Seam.SEAM.apply(List.of(BRACKET.apply(List.of(x, all))));
        Node along = x.minus(Lookup.of(all, left)).div(Lookup.of(Columns.differences(all), left));
        Node share = Binary.MIN.of(Binary.MAX.of(along, Node.ZERO), Node.ONE);
        return Lookup.of(values, left)
                .times(Node.ONE.minus(share))
                .plus(Lookup.of(values, left.plus(1)).times(share));
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, inputs.get(0).shape(), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] x = binding.input(0);
        double[] knots = binding.input(1);
        double[] out = binding.out();
        return () -> {
            for (int i = 0; i < out.length; i++) {
                int found = Arrays.binarySearch(knots, 1, knots.length - 1, x[i]);
                out[i] = found < 0 ? -found - 2 : found;
            }
        };
    }

    @Override
    public @Nullable Node pullBack(Node node, int input, Node adjoint) {
        return null;
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public Range range(List<Node> inputs) {
        return new Range(0, inputs.get(1).size() - 2, true);
    }

    @Override
    public int @Nullable [][] reads(Node node, int input) {
        return input == 0 ? new int[][] {Indices.run(0, node.size()).array()} : null;
    }

    @Override
    public String symbol() {
        return "bracket";
    }
}
